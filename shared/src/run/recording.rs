//! A keys file: `name: value` lines that say which run it is, and then the keys.

use std::fmt;

use super::Spec;
use crate::{
    course::Mode,
    keys::{KeysError, KeysProblem, Tape, header, lines},
    level::Version,
};

/// All that it takes to play a run again.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Recording {
    pub spec: Spec,
    pub tape: Tape,
}

impl Recording {
    /// Lines with names that mean nothing here, such as `player`, are notes for people.
    pub fn parse(text: &str) -> Result<Recording, KeysError> {
        let tape = Tape::parse(text)?;
        let mut spec = Spec::default();
        for (line, text) in lines(text) {
            if let Some((name, value)) = header(text) {
                read_header(&mut spec, &name.to_ascii_lowercase(), value)
                    .map_err(|problem| KeysError { line, problem })?;
            }
        }
        Ok(Recording { spec, tape })
    }
}

fn read_header(spec: &mut Spec, name: &str, value: &str) -> Result<(), KeysProblem> {
    let bad = |name, expected| KeysProblem::BadHeader { name, expected };
    match name {
        "level" => spec.level = value.to_owned(),
        "mode" => {
            let mode = (Mode::ALL.into_iter()).find(|mode| mode.name().eq_ignore_ascii_case(value));
            spec.mode = mode.ok_or(bad("mode", "race, party, campaign or endless"))?;
        }
        "version" => {
            spec.version = Some(Version::parse(value).ok_or(bad("version", "32 hex digits"))?);
        }
        "seed" => spec.seed = value.parse().map_err(|_| bad("seed", "a whole number"))?,
        "rules" => spec.rules = value.parse().map_err(|_| bad("rules", "a whole number"))?,
        _ => {}
    }
    Ok(())
}

impl fmt::Display for Recording {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let spec = &self.spec;
        writeln!(out, "mode: {}", spec.mode.name())?;
        match spec.mode {
            Mode::Endless => writeln!(out, "seed: {}", spec.seed)?,
            Mode::Race | Mode::Party | Mode::Campaign => writeln!(out, "level: {}", spec.level)?,
        }
        if let Some(version) = spec.version {
            writeln!(out, "version: {version}")?;
        }
        write!(out, "rules: {}\n\n{}", spec.rules, self.tape)
    }
}
