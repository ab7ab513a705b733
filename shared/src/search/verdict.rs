//! What a search for the flagpole comes to.

use crate::{keys::Tape, run::Run};

/// Keys that reach the flagpole, and what they earn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Route {
    pub keys: Tape,
    pub time_ms: u32,
    pub coins: u32,
}

impl Route {
    /// Plays `keys` from `start`, and gives none unless they finish.
    pub fn played(start: &Run, keys: Tape) -> Option<Route> {
        let mut run = start.clone();
        keys.iter().for_each(|keys| run.step(keys));
        Some(Route {
            time_ms: run.time_ms()?,
            coins: run.coins(),
            keys,
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    Found(Route),
    /// The search ran dry. It takes like states for the same, so a route may still exist.
    NoRoute,
    OutOfBudget,
}

impl Verdict {
    pub const fn label(&self) -> &'static str {
        match self {
            Verdict::Found(_) => "finishable",
            Verdict::NoRoute => "no route found",
            Verdict::OutOfBudget => "out of budget",
        }
    }
}
