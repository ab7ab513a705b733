//! The keys of every tick of a run.

use std::iter;

use serde::{Deserialize, Serialize};

use super::Keys;

/// An hour. Every run of every mode ends before this.
pub const MAX_RUN_TICKS: u32 = 60 * 60 * 60;

/// Some ticks in a row with the same keys held.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stretch {
    pub ticks: u32,
    pub keys: Keys,
}

/// The keys of a run, run-length coded. Tapes with the same keys on the same ticks are equal.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Stretch>", into = "Vec<Stretch>")]
pub struct Tape {
    /// Each stretch's keys, with the tape's length at its end.
    ends: Vec<(u32, Keys)>,
}

impl Tape {
    pub fn ticks(&self) -> u32 {
        self.ends.last().map_or(0, |&(end, _)| end)
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn push(&mut self, keys: Keys) {
        self.hold(keys, 1);
    }

    /// Adds `ticks` ticks of `keys`. Whatever would go past [`MAX_RUN_TICKS`] is dropped.
    pub fn hold(&mut self, keys: Keys, ticks: u32) {
        let start = self.ticks();
        let end = start.saturating_add(ticks).min(MAX_RUN_TICKS);
        match self.ends.last_mut() {
            Some(last) if last.1 == keys => last.0 = end,
            _ if end > start => self.ends.push((end, keys)),
            _ => {}
        }
    }

    /// The keys to step with once `played` ticks have been played; none past the end.
    pub fn at(&self, played: u32) -> Keys {
        let stretch = self.ends.partition_point(|&(end, _)| end <= played);
        self.ends.get(stretch).map_or(Keys::NONE, |&(_, keys)| keys)
    }

    /// Keeps the first `ticks` ticks.
    pub fn truncate(&mut self, ticks: u32) {
        let whole = self.ends.partition_point(|&(end, _)| end <= ticks);
        if let Some(&(_, cut)) = self.ends.get(whole) {
            self.ends.truncate(whole);
            self.hold(cut, ticks - self.ticks());
        }
    }

    pub fn stretches(&self) -> impl ExactSizeIterator<Item = Stretch> + '_ {
        let mut start = 0;
        self.ends.iter().map(move |&(end, keys)| {
            let ticks = end - std::mem::replace(&mut start, end);
            Stretch { ticks, keys }
        })
    }

    /// The keys of each tick in turn.
    pub fn iter(&self) -> impl Iterator<Item = Keys> + '_ {
        self.stretches()
            .flat_map(|stretch| iter::repeat_n(stretch.keys, stretch.ticks as usize))
    }
}

impl FromIterator<Keys> for Tape {
    fn from_iter<I: IntoIterator<Item = Keys>>(ticks: I) -> Tape {
        let mut tape = Tape::default();
        ticks.into_iter().for_each(|keys| tape.push(keys));
        tape
    }
}

impl From<Vec<Stretch>> for Tape {
    fn from(stretches: Vec<Stretch>) -> Tape {
        let mut tape = Tape::default();
        for stretch in stretches {
            tape.hold(stretch.keys, stretch.ticks);
        }
        tape
    }
}

impl From<Tape> for Vec<Stretch> {
    fn from(tape: Tape) -> Vec<Stretch> {
        tape.stretches().collect()
    }
}
