//! When to open a socket, and when to give up on one.

use crate::protocol::time::{BEAT, MILLISECOND, Micros, SECOND};

const RETRY_INTERVAL: Micros = 500 * MILLISECOND;
/// A missed beat is worth telling the player about.
const POOR_SILENCE: Micros = BEAT + 600 * MILLISECOND;
const POOR_PING_MS: u16 = 450;
const LOST_SILENCE: Micros = 3 * SECOND;
/// A stalled socket usually recovers sooner than a new one opens, so it gets this long.
const HOPELESS_SILENCE: Micros = 6 * SECOND;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Health {
    Good,
    Poor,
    Lost,
}

#[derive(Default)]
pub struct Link {
    pub is_open: bool,
    /// When the room was last heard on this socket.
    heard: Option<Micros>,
    /// When to open a new socket, unless the room is heard first.
    next_attempt: Micros,
}

impl Link {
    pub fn take_attempt(&mut self, now: Micros) -> bool {
        let is_due = now >= self.next_attempt;
        if is_due {
            *self = Link {
                next_attempt: now + HOPELESS_SILENCE,
                ..Link::default()
            };
        }
        is_due
    }

    pub fn hear(&mut self, now: Micros) {
        (self.heard, self.next_attempt) = (Some(now), now + HOPELESS_SILENCE);
    }

    /// A socket that worked is replaced at once, since every moment counts against the racer.
    pub fn close(&mut self, now: Micros) {
        let wait = if self.heard.is_some() {
            0
        } else {
            RETRY_INTERVAL
        };
        *self = Link {
            next_attempt: now + wait,
            ..Link::default()
        };
    }

    pub fn health(&self, ping_ms: u16, now: Micros) -> Health {
        match self.heard.map_or(LOST_SILENCE, |heard| now - heard) {
            LOST_SILENCE.. => Health::Lost,
            POOR_SILENCE.. => Health::Poor,
            _ if ping_ms >= POOR_PING_MS => Health::Poor,
            _ => Health::Good,
        }
    }
}
