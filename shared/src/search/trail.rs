//! The moves that a search has made, from which the keys to any of its states are read back.

use super::moves::Move;
use crate::keys::Tape;

/// A move, and where in the trail the one before it is. The default stands for the first state.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub previous: Option<u32>,
    pub last: Move,
}

#[derive(Default)]
pub struct Trail(Vec<Link>);

impl Trail {
    /// Gives what the links that follow this one have as `previous`.
    pub fn add(&mut self, link: Link) -> Option<u32> {
        self.0.push(link);
        Some(self.0.len() as u32 - 1)
    }

    pub fn keys_to(&self, mut link: Link) -> Tape {
        let mut moves = Vec::new();
        while let Some(previous) = link.previous {
            moves.push(link.last);
            link = self.0[previous as usize];
        }
        let mut tape = Tape::default();
        moves.iter().rev().for_each(|step| step.record(&mut tape));
        tape
    }
}
