//! What a player's name may be: visible, on one line, and unable to reorder the text around it.
//!
//! Callers pass in `nfc`, which puts text in Unicode's composed form. The page has the browser's,
//! and so downloads no tables for it.

use unicode_segmentation::UnicodeSegmentation;

pub const MAX_GRAPHEMES: usize = 20;
pub const MAX_BYTES: usize = 128;
/// For a player who has given no name.
pub const DEFAULT: &str = "Racer";

/// Bounds the work of cleaning.
const MAX_TYPED_BYTES: usize = 8 * MAX_BYTES;
/// More marks than any script stacks on a letter, and more parts than any emoji has.
const GRAPHEME_CHARS: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("a name has at most {MAX_GRAPHEMES} characters")]
    TooLong,
    #[error("a name needs a visible character")]
    Blank,
}

/// Cleans a name, or says why it cannot be one.
pub fn parse(typed: &str, nfc: fn(&str) -> String) -> Result<String, NameError> {
    if typed.len() > MAX_TYPED_BYTES {
        return Err(NameError::TooLong);
    }
    let name = clean(typed, nfc);
    if name.is_empty() {
        Err(NameError::Blank)
    } else if shorten(&name) != name {
        Err(NameError::TooLong)
    } else {
        Ok(name)
    }
}

/// Cleans a name and cuts it to the limit, for when refusing it would cost a run or a seat.
pub fn lossy(typed: &str, nfc: fn(&str) -> String) -> String {
    let name = clean(&typed[..typed.floor_char_boundary(MAX_TYPED_BYTES)], nfc);
    match shorten(&name) {
        "" => DEFAULT.to_owned(),
        short => short.to_owned(),
    }
}

/// `text` on one line, without invisible characters or bidi controls.
pub fn clean(text: &str, nfc: fn(&str) -> String) -> String {
    let seen: String = (text.chars())
        .filter(|&c| c.is_whitespace() || !is_unseen(c))
        .collect();
    let seen = nfc(&seen);
    let words = seen.split_whitespace().map(|word| {
        // A mark with no letter of its own would attach to whatever stands before the name.
        word.trim_start_matches(|c| only_modifies(c) || joins_previous(c))
            .graphemes(true)
            .flat_map(|grapheme| grapheme.chars().take(GRAPHEME_CHARS))
            .collect::<String>()
    });
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

fn joins_previous(c: char) -> bool {
    format!("a{c}").graphemes(true).nth(1).is_none()
}

fn shorten(name: &str) -> &str {
    let ends = name
        .grapheme_indices(true)
        .map(|(start, grapheme)| start + grapheme.len());
    let end = ends
        .take(MAX_GRAPHEMES)
        .take_while(|&end| end <= MAX_BYTES)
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
pub fn only_modifies(c: char) -> bool {
    matches!(c,
        '\u{200c}' | '\u{200d}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}'
        | '\u{e0020}'..='\u{e007f}' | '\u{e0100}'..='\u{e01ef}')
}
