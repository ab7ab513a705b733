//! A racer in the room's race, and where their keys come from.

use std::collections::VecDeque;

use super::Lane;
use crate::{
    keys::{Keys, Tape},
    protocol::{
        Verdict,
        time::{MAX_LEAD_TICKS, MAX_TRAIL_TICKS},
    },
    search::{Bot, Strength},
};

pub struct Entrant {
    pub lane: Lane,
    pub driver: Driver,
    pub verdict: Option<Verdict>,
    /// Gone for so long that the race does not wait for them.
    pub is_absent: bool,
}

pub enum Driver {
    Player(Inbox),
    Bot(Box<Pilot>),
}

impl Entrant {
    pub fn is_bot(&self) -> bool {
        matches!(self.driver, Driver::Bot(_))
    }
}

/// A player's keys between the socket and the simulation.
#[derive(Default)]
pub struct Inbox {
    /// The keys of the lane's next ticks, which came before the room's clock got there.
    early: VecDeque<Keys>,
    /// The room has played ticks without the player's keys, or turned keys down.
    disagrees: bool,
}

impl Inbox {
    /// Takes the keys of ticks `from` onward for a lane that has `played` ticks. Returns whether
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

/// Gives a bot's keys, with a new bot for each attempt.
pub struct Pilot {
    strength: Strength,
    seed: u64,
    bot: Option<Bot>,
}

impl Pilot {
    pub fn new(strength: Strength, seed: u64) -> Pilot {
        Pilot {
            strength,
            seed,
            bot: None,
        }
    }

    pub fn next(&mut self, lane: &Lane, route: Option<&Tape>) -> Keys {
        let run = lane.run();
        if run.is_over() {
            self.bot = None;
            return Keys::NONE;
        }
        let seed = self.seed.wrapping_add(lane.tick().into());
        let bot = (self.bot).get_or_insert_with(|| Bot::new(run, route, self.strength, seed));
        bot.keys(run)
    }
}
