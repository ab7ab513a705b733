//! A tape as text: one line per stretch, such as `12 RJ`.

use std::fmt;

use super::{Keys, MAX_RUN_TICKS, Tape};

/// Room for an hour of keys that change twenty times a second.
pub const MAX_KEYS_TEXT_BYTES: usize = 512 << 10;
/// Starts a comment, which runs to the end of the line.
const COMMENT: char = '#';

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct KeysError {
    /// From 1.
    pub line: u32,
    pub problem: KeysProblem,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum KeysProblem {
    #[error("a keys file may be up to {} KiB", MAX_KEYS_TEXT_BYTES >> 10)]
    TooBig,
    #[error("a run may last up to {MAX_RUN_TICKS} ticks")]
    TooLong,
    #[error("expected a number of ticks, a space and the keys, such as `12 RJ` or `5 -`")]
    NotAStretch,
    #[error("unknown key; the keys are L, R, J, A, D and B, or - for none, and # starts a comment")]
    UnknownKey,
    #[error("`{name}` must be {expected}")]
    BadHeader {
        name: &'static str,
        expected: &'static str,
    },
}

/// The lines of a text with their numbers, whichever system's line ends it has.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let text = text.trim_start_matches('\u{feff}');
    let lines = text.split('\n');
    (1..).zip(lines.flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

/// The name and value of a `name: value` line.
///
/// A line that looks like keys is never one, so that it is played or refused, and not skipped.
pub(crate) fn header(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once(':')?;
    let (name, value) = (name.trim(), value.trim());
    let starts_with_count = |text: &str| {
        text.trim_start_matches(['-', '+'])
            .starts_with(char::is_numeric)
    };
    let is_keys = |text: &str| {
        text.chars()
            .all(|c| c == '-' || Keys::from_letter(c).is_some())
    };
    let is_reversed_stretch = is_keys(name) && value.bytes().all(|byte| byte.is_ascii_digit());
    let is_header = !starts_with_count(name) && !name.contains(COMMENT) && !is_reversed_stretch;
    is_header.then_some((name, value))
}

impl Tape {
    /// Reads the stretches of keys text, skipping its headers and comments.
    pub fn parse(text: &str) -> Result<Tape, KeysError> {
        if text.len() > MAX_KEYS_TEXT_BYTES {
            let problem = KeysProblem::TooBig;
            return Err(KeysError { line: 1, problem });
        }
        let mut tape = Tape::default();
        for (line, text) in lines(text) {
            let stretch = text.split(COMMENT).next().unwrap_or_default().trim();
            if !stretch.is_empty() && header(text).is_none() {
                tape.read_stretch(stretch)
                    .map_err(|problem| KeysError { line, problem })?;
            }
        }
        Ok(tape)
    }

    fn read_stretch(&mut self, text: &str) -> Result<(), KeysProblem> {
        let (ticks, letters) = text
            .split_once(char::is_whitespace)
            .filter(|(ticks, _)| ticks.bytes().all(|byte| byte.is_ascii_digit()))
            .ok_or(KeysProblem::NotAStretch)?;
        let ticks = (ticks.parse::<u32>().ok())
            .filter(|&ticks| ticks <= MAX_RUN_TICKS - self.ticks())
            .ok_or(KeysProblem::TooLong)?;
        let mut keys = Keys::NONE;
        for letter in letters.chars().filter(|&c| c != '-' && !c.is_whitespace()) {
            keys = keys | Keys::from_letter(letter).ok_or(KeysProblem::UnknownKey)?;
        }
        self.hold(keys, ticks);
        Ok(())
    }
}

impl fmt::Display for Tape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.stretches()
            .try_for_each(|stretch| writeln!(out, "{} {}", stretch.ticks, stretch.keys))
    }
}
