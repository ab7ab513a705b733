//! Values to bytes and back. Only this module knows that the format is bincode.

use serde::{Serialize, de::DeserializeOwned};

/// The most that one value may allocate while it is decoded. Without a limit, a few bytes that
/// claim a huge length abort the process.
pub const MAX_DECODED_BYTES: usize = 4 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the message is malformed")]
pub struct Malformed;

fn config() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<MAX_DECODED_BYTES>()
}

pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    match bincode::serde::encode_to_vec(value, config()) {
        Ok(bytes) => bytes,
        Err(_) => unreachable!("only sequences of unknown length fail to encode"),
    }
}

/// Reads one value that takes up all of `bytes`.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Malformed> {
    match bincode::serde::decode_from_slice(bytes, config()) {
        Ok((value, used)) if used == bytes.len() => Ok(value),
        _ => Err(Malformed),
    }
}
