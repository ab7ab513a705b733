//! When to open a socket, and when to give up on one.

use crate::{
    backoff::Backoff,
    protocol::time::{MILLISECOND, Micros, SECOND, SYNC_INTERVAL},
};

const FIRST_RETRY_MS: u32 = 400;
const LONGEST_RETRY_MS: u32 = 8000;
/// A missed batch of checksums is worth telling the player about.
const POOR_SILENCE: Micros = SYNC_INTERVAL + 600 * MILLISECOND;
const POOR_PING_MS: u16 = 450;
const LOST_SILENCE: Micros = 3 * SECOND;
/// A stalled socket usually recovers sooner than a new one opens, so it gets this long.
const REPLACE_AFTER_SILENCE: Micros = 6 * SECOND;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ConnectionQuality {
    Good,
    Poor,
    Lost,
}

pub struct ConnectionMonitor {
    pub is_open: bool,
    /// Whether the latest attempt to end did so without reaching the room.
    pub has_failed: bool,
    /// Whether a socket is open or opening.
    is_attempting: bool,
    /// When the room was last heard on this socket.
    heard: Option<Micros>,
    /// When to open a new socket, unless the room is heard first.
    next_attempt: Micros,
    backoff: Backoff,
}

impl ConnectionMonitor {
    pub fn new(seed: u64) -> ConnectionMonitor {
        ConnectionMonitor {
            is_open: false,
            has_failed: false,
            is_attempting: false,
            heard: None,
            next_attempt: 0,
            backoff: Backoff::new(FIRST_RETRY_MS, LONGEST_RETRY_MS, seed),
        }
    }

    pub fn take_attempt(&mut self, now: Micros) -> bool {
        let is_due = now >= self.next_attempt;
        if is_due {
            self.has_failed |= self.is_attempting && self.heard.is_none();
            (self.is_open, self.is_attempting, self.heard) = (false, true, None);
            self.next_attempt = now + REPLACE_AFTER_SILENCE;
        }
        is_due
    }

    pub fn note_message(&mut self, now: Micros) {
        (self.heard, self.next_attempt) = (Some(now), now + REPLACE_AFTER_SILENCE);
        self.has_failed = false;
        self.backoff.reset();
    }

    /// A socket that worked is replaced at once, since every moment counts against the racer.
    pub fn lose(&mut self, now: Micros) {
        if self.heard.is_none() {
            return self.fail(None, now);
        }
        (self.is_open, self.is_attempting, self.heard) = (false, false, None);
        self.next_attempt = now;
    }

    /// Waits longer after each failure, and for at least as long as the server has asked.
    pub fn fail(&mut self, retry_after_ms: Option<u32>, now: Micros) {
        let wait_ms = self.backoff.next_delay_ms(retry_after_ms);
        (self.is_open, self.is_attempting, self.heard) = (false, false, None);
        (self.has_failed, self.next_attempt) = (true, now + Micros::from(wait_ms) * MILLISECOND);
    }

    pub fn skip_wait(&mut self, now: Micros) {
        if !self.is_attempting {
            self.next_attempt = now;
        }
    }

    pub fn quality(&self, ping_ms: u16, now: Micros) -> ConnectionQuality {
        match self.heard.map_or(LOST_SILENCE, |heard| now - heard) {
            LOST_SILENCE.. => ConnectionQuality::Lost,
            POOR_SILENCE.. => ConnectionQuality::Poor,
            _ if ping_ms >= POOR_PING_MS => ConnectionQuality::Poor,
            _ => ConnectionQuality::Good,
        }
    }
}
