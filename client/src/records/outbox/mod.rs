//! Runs on their way to a board, and what became of the latest ones.
//!
//! A run stays here until the server has answered for it. The server knows a run by its player and
//! keys, so one that is sent twice, after a lost answer or by two tabs, still lands once.

#[cfg(test)]
mod tests;

use flagrush_shared::protocol::api::Saved;
use serde::{Deserialize, Serialize};

/// Only the best counts. The others stand by in case it is refused.
const UNSENT_PER_BOARD: usize = 3;
const UNSENT_RUNS: usize = 100;
/// A fifth of what browsers let a site store.
const UNSENT_BYTES: usize = 1 << 20;
const ANSWERED_RUNS: usize = 20;
const ANSWERED_BYTES: usize = 512 << 10;

/// Names a run in the outbox, in every tab.
pub type Ticket = u32;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Parcel {
    pub ticket: Ticket,
    /// The board's name in addresses.
    pub board: String,
    /// Its time or score. None for an imported run that only the server can replay.
    pub figure: Option<u32>,
    /// Whether a higher figure is better.
    pub scored: bool,
    /// Keys text, with the spec as its header.
    pub keys: String,
    /// Whether it waits for the player's say.
    pub held: bool,
    pub saved: Option<Saved>,
    pub refusal: Option<String>,
}

impl Parcel {
    pub fn is_answered(&self) -> bool {
        self.saved.is_some() || self.refusal.is_some()
    }

    /// The lines above its keys, which say what it was played on.
    fn header(&self) -> &str {
        self.keys.split("\n\n").next().unwrap_or_default()
    }

    /// Lower is better.
    fn merit(&self) -> Option<i64> {
        let figure = i64::from(self.figure?);
        Some(if self.scored { -figure } else { figure })
    }
}

/// What a request to save a run came to.
pub enum Answer {
    Saved(Saved),
    Refused(String),
    /// No answer, or one that says to try later.
    Later,
}

/// The outbox holds as many unsent runs as it may.
#[derive(Debug, PartialEq)]
pub struct Full;

#[derive(Default, Serialize, Deserialize)]
pub struct Outbox {
    /// Whether the player has been told that their name will be public.
    told: bool,
    /// Whether the player wants a say on every solo run.
    pub asks_first: bool,
    /// Oldest first.
    parcels: Vec<Parcel>,
}

impl Outbox {
    pub fn parcels(&self) -> &[Parcel] {
        &self.parcels
    }

    pub fn get(&self, ticket: Ticket) -> Option<&Parcel> {
        self.parcels.iter().find(|parcel| parcel.ticket == ticket)
    }

    pub fn is_told(&self) -> bool {
        self.told
    }

    /// Whether a solo run has to wait for the player's say.
    pub fn holds_solo_runs(&self) -> bool {
        !self.told || self.asks_first
    }

    /// Notes that the player knows, which frees the runs that waited only for that.
    pub fn tell(&mut self) {
        self.told = true;
        if !self.asks_first {
            self.parcels
                .iter_mut()
                .for_each(|parcel| parcel.held = false);
        }
    }

    /// Queues a run, and gives its ticket: the earlier one, if the same run is here already.
    pub fn add(&mut self, mut parcel: Parcel) -> Result<Ticket, Full> {
        let mut parcels = self.parcels.clone();
        if let Some(index) = parcels.iter().position(|old| old.keys == parcel.keys) {
            let old = parcels.remove(index);
            parcel.ticket = old.ticket;
            parcel.held &= old.held;
        }
        let ticket = parcel.ticket;
        parcels.push(parcel);
        if let Some(index) = outclassed(&parcels) {
            parcels.remove(index);
        }
        if exceeds(&parcels, false, UNSENT_RUNS, UNSENT_BYTES) {
            return Err(Full);
        }
        self.parcels = parcels;
        Ok(ticket)
    }

    /// Sends a run that was held or refused, on the player's word.
    pub fn post(&mut self, ticket: Ticket) {
        if let Some(parcel) = self
            .parcels
            .iter_mut()
            .find(|parcel| parcel.ticket == ticket)
        {
            parcel.held = false;
            parcel.refusal = None;
        }
        self.tell();
    }

    pub fn discard(&mut self, ticket: Ticket) -> Option<Parcel> {
        let index = self
            .parcels
            .iter()
            .position(|parcel| parcel.ticket == ticket)?;
        Some(self.parcels.remove(index))
    }

    /// The run to send now.
    pub fn next(&self) -> Option<&Parcel> {
        self.parcels
            .iter()
            .find(|parcel| !parcel.held && !parcel.is_answered())
    }

    /// Moves the run to the back, so that one which keeps failing holds up no other.
    pub fn answer(&mut self, ticket: Ticket, answer: Answer) {
        let Some(mut parcel) = self.discard(ticket) else {
            return;
        };
        match answer {
            Answer::Saved(saved) => (parcel.saved, parcel.refusal) = (Some(saved), None),
            Answer::Refused(reason) if parcel.saved.is_none() => parcel.refusal = Some(reason),
            Answer::Refused(_) | Answer::Later => {}
        }
        self.parcels.push(parcel);
        // A saved run is safe on the server, so those go before the refused ones.
        while exceeds(&self.parcels, true, ANSWERED_RUNS, ANSWERED_BYTES) {
            let older = &self.parcels[..self.parcels.len() - 1];
            let saved = older.iter().position(|parcel| parcel.saved.is_some());
            let Some(index) = saved.or_else(|| older.iter().position(Parcel::is_answered)) else {
                break;
            };
            self.parcels.remove(index);
        }
    }
}

/// The worst unsent run on the last run's course, if too many wait there.
fn outclassed(parcels: &[Parcel]) -> Option<usize> {
    let last = parcels.last()?;
    let rivals = parcels.iter().enumerate().filter(|(_, parcel)| {
        !parcel.is_answered()
            && parcel.figure.is_some()
            && parcel.held == last.held
            && parcel.header() == last.header()
    });
    let (worst, _) = rivals.clone().max_by_key(|(_, parcel)| parcel.merit())?;
    (rivals.count() > UNSENT_PER_BOARD).then_some(worst)
}

fn exceeds(parcels: &[Parcel], answered: bool, runs: usize, bytes: usize) -> bool {
    let sizes = parcels
        .iter()
        .filter(|parcel| parcel.is_answered() == answered)
        .map(|parcel| parcel.keys.len());
    sizes.clone().count() > runs || sizes.sum::<usize>() > bytes
}
