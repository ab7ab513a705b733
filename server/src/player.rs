//! Who a player is: the hash of a secret, and a name that is only a label.

use axum::http::StatusCode;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::{
    error::{Error, Result},
    limits::{NAME_BYTES, NAME_GRAPHEMES},
};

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

    /// A public handle, for logs and for the host's commands.
    pub fn id(&self) -> String {
        hex::encode(&self.0[..6])
    }
}

/// A name that is visible, on one line, and has no say over the text around it.
#[derive(Clone, PartialEq)]
pub struct Name(String);

impl Default for Name {
    fn default() -> Self {
        Self("Racer".to_owned())
    }
}

/// More marks than any script stacks on a letter, and more parts than any emoji has.
const GRAPHEME_CHARS: usize = 10;

impl Name {
    /// Cleans a name, or says why it cannot be one.
    pub fn parse(typed: &str) -> Result<Self> {
        let too_long = || Error::invalid(format!("a name has at most {NAME_GRAPHEMES} characters"));
        if typed.len() > 8 * NAME_BYTES {
            return Err(too_long());
        }
        let name = clean(typed);
        if name.is_empty() {
            return Err(Error::invalid("a name needs a visible character"));
        }
        if shorten(&name) != name {
            return Err(too_long());
        }
        Ok(Self(name))
    }

    /// Cleans a name and cuts it to the limit, for when refusing it would cost the player a run or
    /// a seat.
    pub fn lossy(typed: &str) -> Self {
        let name = clean(&typed[..typed.floor_char_boundary(8 * NAME_BYTES)]);
        match shorten(&name) {
            "" => Self::default(),
            short => Self(short.to_owned()),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Equal for names that differ only in case, width, spacing or unseen characters.
    pub fn folded(&self) -> String {
        let letters = self.0.nfkc().filter(|&c| c != ' ' && !only_modifies(c));
        letters.flat_map(char::to_lowercase).collect()
    }
}

/// `text` on one line, without what is unseen or reorders its neighbours.
pub fn clean(text: &str) -> String {
    let seen = text.chars().filter(|&c| c.is_whitespace() || !is_unseen(c));
    let seen: String = seen.nfc().collect();
    let words = seen.split_whitespace().map(|word| {
        // A mark with no letter of its own would settle on whatever stands before the name.
        word.trim_start_matches(|c| {
            only_modifies(c) || unicode_normalization::char::is_combining_mark(c)
        })
        .graphemes(true)
        .flat_map(|grapheme| grapheme.chars().take(GRAPHEME_CHARS))
        .collect::<String>()
    });
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

fn shorten(name: &str) -> &str {
    let ends = name
        .grapheme_indices(true)
        .map(|(start, grapheme)| start + grapheme.len());
    let end = ends
        .take(NAME_GRAPHEMES)
        .take_while(|&end| end <= NAME_BYTES)
        .last();
    name[..end.unwrap_or(0)].trim_end()
}

/// Controls, direction marks and overrides, and the blanks that do not count as white space.
fn is_unseen(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}'
            | '\u{fff0}'..='\u{fffc}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d159}'
            | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e001f}' | '\u{e0080}'..='\u{e00ff}'
            | '\u{e01f0}'..='\u{e0fff}')
}

/// Joiners, variation selectors and tags: unseen alone, but Persian, Indic scripts and emoji need
/// them.
fn only_modifies(c: char) -> bool {
    matches!(c,
        '\u{200c}' | '\u{200d}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}'
        | '\u{e0020}'..='\u{e007f}' | '\u{e0100}'..='\u{e01ef}')
}
