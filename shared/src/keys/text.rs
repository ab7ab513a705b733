//! A tape as text: one line per stretch, such as `12 RJ`.

use std::fmt;

use super::{Keys, MAX_RUN_TICKS, Tape};

/// Room for an hour of keys that change twenty times a second.
pub const MAX_KEYS_TEXT_BYTES: usize = 512 << 10;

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
    #[error("unknown key; the keys are L, R, J, A, D and B, or - for none")]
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

impl Tape {
    /// Reads the stretches of keys text, passing over its `name: value` lines.
    pub fn parse(text: &str) -> Result<Tape, KeysError> {
        if text.len() > MAX_KEYS_TEXT_BYTES {
            let problem = KeysProblem::TooBig;
            return Err(KeysError { line: 1, problem });
        }
        let mut tape = Tape::default();
        for (line, text) in lines(text) {
            let text = text.trim();
            if !text.is_empty() && !text.contains(':') {
                tape.read_stretch(text)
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
            let known = |(_, known): &&(Keys, char)| known.eq_ignore_ascii_case(&letter);
            let (key, _) = (Keys::LETTERS.iter().find(known)).ok_or(KeysProblem::UnknownKey)?;
            keys = keys | *key;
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
