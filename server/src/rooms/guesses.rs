//! Keeps an address from finding rooms by trying codes.

use std::{collections::HashMap, net::IpAddr, time::Instant};

use flagrush_shared::protocol::RoomCode;

use super::limits::{GUESSES_PER_ADDRESS, REPEATED_GUESS};
use crate::limits::Limiter;

pub struct Guesses {
    per_address: Limiter<IpAddr>,
    repeats: Limiter<(IpAddr, RoomCode)>,
    blocked_until: HashMap<IpAddr, Instant>,
}

impl Guesses {
    pub fn new() -> Self {
        Self {
            per_address: Limiter::new(GUESSES_PER_ADDRESS),
            repeats: Limiter::new(REPEATED_GUESS),
            blocked_until: HashMap::new(),
        }
    }

    /// Whether the address is out of guesses. It must then be refused good codes too, or the
    /// refusal would itself answer the guess.
    pub fn is_blocked(&self, address: IpAddr) -> bool {
        (self.blocked_until.get(&address)).is_some_and(|&until| Instant::now() < until)
    }

    /// Counts a code that named no room. Asking for the same one again reveals nothing new.
    pub fn count_miss(&mut self, address: IpAddr, code: RoomCode) {
        if !self.is_blocked(address)
            && self.repeats.check(&(address, code)).is_ok()
            && let Err(wait) = self.per_address.check(&address)
        {
            let now = Instant::now();
            self.blocked_until.retain(|_, &mut until| now < until);
            self.blocked_until.insert(address, now + wait);
        }
    }
}
