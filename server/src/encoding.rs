//! Turns the bytes of a user's file into text.

use encoding_rs::{UTF_8, WINDOWS_1252};
use flagrush_shared::level::WINDOWS_1252_WARNING;

pub struct Decoded {
    pub text: String,
    /// Set if the encoding was assumed, and names it.
    pub warning: Option<&'static str>,
}

/// UTF-8, or what a byte order mark says. Anything else is read as Notepad's "ANSI".
pub fn decode(bytes: &[u8]) -> Decoded {
    let is_utf_8 = str::from_utf8(bytes).is_ok();
    let (text, encoding, _) = if is_utf_8 { UTF_8 } else { WINDOWS_1252 }.decode(bytes);
    Decoded {
        text: text.into_owned(),
        warning: (encoding == WINDOWS_1252).then_some(WINDOWS_1252_WARNING),
    }
}
