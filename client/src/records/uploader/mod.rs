//! Decides which request to send next, and what each answer changes. One is in flight at a time,
//! so the server sees renames, runs and deletions in order.

#[cfg(test)]
mod tests;

use flagrush_shared::backoff::Backoff;
use flagrush_shared::protocol::api::{NewRun, Saved};

use super::account::Registration;
use super::queue::Ticket;
use super::state::RecordsState;
use crate::platform::http::{NOT_FOUND, PLAYER_DELETED, RequestError};
use crate::services::Player;

const FIRST_RETRY_MS: u32 = 2000;
const LONGEST_RETRY_MS: u32 = 60_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Delete { secret: String },
    Register { name: String },
    Rename { name: String },
    FetchName,
    Upload { ticket: Ticket, body: NewRun },
    ListBests,
    FetchBest { run: String },
}

pub enum Answer {
    Done,
    /// The player's name on the server.
    Name(String),
    Saved(Saved),
    /// The ids of the player's runs that beat this browser's bests.
    BetterRuns(Vec<String>),
}

#[derive(Debug, PartialEq)]
pub enum Next {
    Send(Request),
    WaitMs(u32),
    Idle,
}

pub struct Uploader {
    /// The request in flight, and the player as they were when it was sent.
    in_flight: Option<(Request, Player)>,
    backoff: Backoff,
    not_before_ms: f64,
    /// Why the server put off the latest request, if it did.
    delay_reason: Option<String>,
    /// The run whose upload failed last. The one after it goes next, so it blocks no other.
    last_failed: Option<Ticket>,
    is_name_current: bool,
    has_listed_bests: bool,
    wanted_bests: Vec<String>,
    /// Not fetched again, in case it could not be adopted.
    last_fetched_best: Option<String>,
}

impl Uploader {
    pub fn new(seed: u64) -> Self {
        Self {
            in_flight: None,
            backoff: Backoff::new(FIRST_RETRY_MS, LONGEST_RETRY_MS, seed),
            not_before_ms: 0.0,
            delay_reason: None,
            last_failed: None,
            is_name_current: false,
            has_listed_bests: false,
            wanted_bests: Vec::new(),
            last_fetched_best: None,
        }
    }

    pub fn delay_reason(&self) -> Option<&str> {
        self.delay_reason.as_deref()
    }

    /// The player may have been renamed or deleted on another device.
    pub fn check_name(&mut self) {
        self.is_name_current = false;
    }

    /// This browser is now another player, or is to fetch the same one's bests again.
    pub fn forget_player(&mut self) {
        self.check_name();
        self.has_listed_bests = false;
        self.wanted_bests.clear();
        self.last_fetched_best = None;
    }

    /// A run of the player's, set elsewhere, beats this browser's best.
    pub fn want_best(&mut self, run: &str) {
        if !self
            .wanted_bests
            .iter()
            .chain(&self.last_fetched_best)
            .any(|wanted| wanted == run)
        {
            self.wanted_bests.push(run.into());
        }
    }

    /// What to do now, if the server is online. Every `Send` is followed by a [`Self::finish`].
    pub fn poll(&mut self, state: &RecordsState, now_ms: f64) -> Next {
        match self.choose(state).filter(|_| self.in_flight.is_none()) {
            None => Next::Idle,
            Some(_) if now_ms < self.not_before_ms => {
                Next::WaitMs((self.not_before_ms - now_ms) as u32 + 1)
            }
            Some(request) => {
                self.in_flight = Some((request.clone(), state.player.clone()));
                Next::Send(request)
            }
        }
    }

    fn choose(&self, state: &RecordsState) -> Option<Request> {
        let (account, name) = (&state.account, state.player.name.clone());
        // A visitor who has done nothing public is not looked up.
        let may_be_known = account.has_seen_notice || account.registration != Registration::New;
        if let Some(secret) = account.pending_deletion.clone() {
            Some(Request::Delete { secret })
        } else if account.registration == Registration::Requested {
            Some(Request::Register { name })
        } else if account.former_name.is_some() {
            Some(Request::Rename { name })
        } else if let Some(upload) = self.choose_upload(state) {
            Some(upload)
        } else if may_be_known && !self.is_name_current {
            Some(Request::FetchName)
        } else if account.is_restoring && !self.has_listed_bests {
            Some(Request::ListBests)
        } else {
            let run = self.wanted_bests.first()?.clone();
            Some(Request::FetchBest { run })
        }
    }

    fn choose_upload(&self, state: &RecordsState) -> Option<Request> {
        let mut from_failed = state
            .queue
            .due()
            .skip_while(|run| Some(run.ticket) != self.last_failed);
        let run = from_failed.nth(1).or_else(|| state.queue.due().next())?;
        let body = NewRun {
            level: None,
            name: None,
            name_if_new: Some(state.player.name.clone()),
            keys: run.keys.clone(),
            share: false,
        };
        Some(Request::Upload {
            ticket: run.ticket,
            body,
        })
    }

    /// Applies the result of the request in flight. Gives a message for the player, if one is due.
    pub fn finish(
        &mut self,
        state: &mut RecordsState,
        result: Result<Answer, RequestError>,
        now_ms: f64,
    ) -> Option<String> {
        let (request, sender) = self.in_flight.take()?;
        if let Some(error) = result.as_ref().err().filter(|error| error.is_temporary()) {
            self.put_off(&request, error, now_ms);
            return None;
        }
        self.backoff.reset();
        self.delay_reason = None;
        if let Request::Delete { .. } = request {
            state.account.pending_deletion = None;
            return Some(match result {
                Ok(_) => "Deleted. You start afresh, under a new name.".into(),
                Err(error) => format!("The server refused the deletion: {}.", error.message()),
            });
        }
        if sender.secret != state.player.secret {
            return None;
        }
        self.apply(state, request, &sender.name, result)
    }

    fn put_off(&mut self, request: &Request, error: &RequestError, now_ms: f64) {
        self.not_before_ms = now_ms + f64::from(self.backoff.next_delay_ms(error.retry_after_ms()));
        self.delay_reason = (*error != RequestError::Unreachable).then(|| error.message().into());
        if let Request::Upload { ticket, .. } = request {
            self.last_failed = Some(*ticket);
        }
    }

    fn apply(
        &mut self,
        state: &mut RecordsState,
        request: Request,
        name_when_sent: &str,
        result: Result<Answer, RequestError>,
    ) -> Option<String> {
        // A name typed since the request was sent is newer than any in its answer.
        let is_name_unchanged = state.player.name == name_when_sent;
        let note_registered = |state: &mut RecordsState, name: &str| {
            state.account.registration = Registration::Registered;
            if is_name_unchanged && state.account.former_name.is_none() && !name.is_empty() {
                state.player.name = name.into();
            }
        };
        self.is_name_current |= request == Request::FetchName;
        match (request, result) {
            (Request::Register { .. } | Request::FetchName, Ok(Answer::Name(name))) => {
                note_registered(state, &name)
            }
            (Request::Register { .. }, Err(error)) => {
                state.account.registration = Registration::New;
                return Some(format!(
                    "The server did not register you: {}.",
                    error.message()
                ));
            }
            (Request::Rename { .. }, Ok(Answer::Name(name))) if is_name_unchanged => {
                (state.player.name, state.account.former_name) = (name, None);
            }
            (Request::Rename { .. }, Err(error)) if is_name_unchanged => {
                state.player.name = state.account.former_name.take()?;
                return Some(format!("Your name was not changed: {}.", error.message()));
            }
            (
                Request::FetchName,
                Err(RequestError::Refused {
                    status: NOT_FOUND, ..
                }),
            ) if state.account.registration == Registration::Registered => {
                state.account.registration = Registration::New
            }
            (
                Request::Upload { .. } | Request::FetchName,
                Err(RequestError::Refused {
                    status: PLAYER_DELETED,
                    ..
                }),
            ) => {
                state.account.registration = Registration::Removed;
                state.queue.hold_all(true);
            }
            (Request::Upload { ticket, .. }, Ok(Answer::Saved(saved))) => {
                note_registered(state, &saved.name);
                state.queue.answer(ticket, Ok(saved));
            }
            (Request::Upload { ticket, .. }, Err(error)) => {
                state.queue.answer(ticket, Err(error.message().into()))
            }
            (Request::ListBests, Ok(Answer::BetterRuns(runs))) => {
                (self.has_listed_bests, self.wanted_bests) = (true, runs);
                return self.end_restore_if_done(state);
            }
            (Request::ListBests, Err(error)) => {
                state.account.is_restoring = false;
                return Some(format!("Your bests were not fetched: {}.", error.message()));
            }
            // A run that is gone, or that this page cannot play, is skipped.
            (Request::FetchBest { run }, _) => {
                self.wanted_bests.retain(|wanted| *wanted != run);
                self.last_fetched_best = Some(run);
                return self.end_restore_if_done(state);
            }
            _ => {}
        }
        None
    }

    fn end_restore_if_done(&self, state: &mut RecordsState) -> Option<String> {
        let is_done = self.has_listed_bests && self.wanted_bests.is_empty();
        (is_done && std::mem::take(&mut state.account.is_restoring))
            .then(|| "Your records are on this device now.".into())
    }
}
