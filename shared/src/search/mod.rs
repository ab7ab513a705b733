//! The checker, its notes, medals and bots.
//!
//! Everything here plays the real [`Run`], by cloning it and stepping it, so a route that is found
//! always replays. Work is counted in simulated ticks and can be done in slices of any size.

mod bot;
mod check;
mod effort;
mod engine;
mod frontier;
mod guide;
mod manner;
mod medals;
mod moves;
mod notes;
mod slips;
mod trail;
mod verdict;

pub use bot::Bot;
pub use check::Check;
pub use effort::Effort;
pub use medals::{Medal, Medals};
pub use notes::{Note, NoteKind};
pub use slips::Strength;
pub use verdict::{Route, Verdict};

use crate::{keys::Tape, run::Run};
use engine::{Goal, Search};
use guide::Guide;
use manner::Manner;

/// A tile's place in a level, counted from 0.
pub type Place = crate::level::Cell;

/// The most ticks that one search simulates before it gives up: a few seconds' work.
const BUDGET_TICKS: u64 = 40_000_000;

/// Keys that win a race, or the rest of a campaign, from this state without a death.
pub fn solve(run: &Run) -> Option<Tape> {
    let mut run = run.clone();
    let mut tape = Tape::default();
    while !run.is_over() {
        run.proceed();
        let search = Search::new(&run, Goal::Flag, Guide::of(&run), Manner::ANY_ROUTE);
        for keys in search.finish()?.iter() {
            run.step(keys);
            tape.push(keys);
        }
    }
    run.time_ms().map(|_| tape)
}

/// Keys that keep an endless run alive for at least `ticks` more ticks.
pub fn survive(run: &Run, ticks: u32) -> Option<Tape> {
    let goal = Goal::Tick(run.tick() + ticks);
    Search::new(run, goal, Guide::of(run), Manner::ENDLESS).finish()
}

/// The fastest way to the flagpole that a beam of `width` states finds, among the runs whose every
/// state is `allowed`. It measures what a part of a level is worth: forbid coins, and compare.
pub fn fastest(run: &Run, width: u16, allowed: fn(&Run) -> bool) -> Option<Route> {
    let manners = [Manner::beam(width)];
    let search = Search::new(run, Goal::Flag, Guide::of(run), &manners);
    Route::played(run, search.only(allowed).finish()?)
}
