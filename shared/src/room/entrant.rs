//! A racer in the room's race, and where their keys come from.

use std::collections::VecDeque;

use super::{Timeline, bots::BotDriver};
use crate::{
    keys::{Keys, Tape},
    protocol::{
        Placement,
        time::{MAX_LEAD_TICKS, MAX_TRAIL_TICKS},
    },
    run::BestUnhelped,
};

pub struct Entrant {
    pub timeline: Timeline,
    pub driver: Driver,
    pub placement: Option<Placement>,
    pub best_unhelped: BestUnhelped,
    /// Gone for so long that the race does not wait for them.
    pub is_absent: bool,
}

pub enum Driver {
    Player(InputBuffer),
    Bot(Box<BotDriver>),
}

impl Entrant {
    pub fn is_bot(&self) -> bool {
        matches!(self.driver, Driver::Bot(_))
    }
}

/// A player's keys between the socket and the simulation.
#[derive(Default)]
pub struct InputBuffer {
    /// The keys of the timeline's next ticks, which came before the room's clock got there.
    early: VecDeque<Keys>,
    /// The room has played ticks without the player's keys, or turned keys down.
    disagrees: bool,
}

impl InputBuffer {
    /// Takes the keys of ticks `from` onward for a timeline that has `played` ticks. Returns whether
    /// the sender still agrees with the room; if not, they need the room's state.
    pub fn accept(&mut self, from: u32, tape: &Tape, played: u32, clock: u32) -> bool {
        let (known, until) = (
            played + self.early.len() as u32,
            from.saturating_add(tape.ticks()),
        );
        if from <= known && until <= clock + MAX_LEAD_TICKS {
            self.early
                .extend((known..until).map(|tick| tape.at(tick - from)));
        } else {
            self.disagrees = true;
        }
        !std::mem::take(&mut self.disagrees)
    }

    /// The keys for the tick after `played`; none while it is still worth waiting for them.
    pub fn next(&mut self, played: u32, clock: u32) -> Option<Keys> {
        self.early.pop_front().or_else(|| {
            let is_overdue = played + MAX_TRAIL_TICKS < clock;
            self.disagrees |= is_overdue;
            is_overdue.then_some(Keys::NONE)
        })
    }

    pub fn has_early_keys(&self) -> bool {
        !self.early.is_empty()
    }
}
