//! Who a player is: the hash of a secret, and a name that is only a label.

use axum::http::StatusCode;
use flagrush_shared::name;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};

/// The hash of a player's secret, which is all that the server keeps of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PlayerKey(pub [u8; 32]);

impl PlayerKey {
    pub fn of(secret: &[u8; 16]) -> Self {
        Self(Sha256::digest(secret).into())
    }

    /// Reads 32 hex digits, in either case, with any spaces or dashes between them.
    pub fn from_secret(secret: &str) -> Result<Self> {
        let digits = secret.replace([' ', '-'], "");
        let mut bytes = [0; 16];
        hex::decode_to_slice(digits, &mut bytes)
            .map_err(|_| Error::new(StatusCode::UNAUTHORIZED, "a secret is 32 hex digits"))?;
        Ok(Self::of(&bytes))
    }

    /// A public handle, for logs and for the operator's commands.
    pub fn id(&self) -> String {
        hex::encode(&self.0[..6])
    }
}

/// A name that has passed [`flagrush_shared::name`].
#[derive(Clone, PartialEq)]
pub struct Name(String);

impl Default for Name {
    fn default() -> Self {
        Self(name::DEFAULT.to_owned())
    }
}

impl Name {
    /// Cleans a name, or says why it cannot be one.
    pub fn parse(typed: &str) -> Result<Self> {
        name::parse(typed, nfc).map(Self).map_err(Error::invalid)
    }

    /// Cleans a name and cuts it to the limit.
    pub fn lossy(typed: &str) -> Self {
        Self(name::lossy(typed, nfc))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Equal for names that differ only in case, width, spacing or invisible characters.
    pub fn folded(&self) -> String {
        let letters = self
            .0
            .nfkc()
            .filter(|&c| c != ' ' && !name::only_modifies(c));
        letters.flat_map(char::to_lowercase).collect()
    }
}

/// `text` on one line, without invisible characters or bidi controls.
pub fn clean(text: &str) -> String {
    name::clean(text, nfc)
}

fn nfc(text: &str) -> String {
    text.nfc().collect()
}
