//! What a room does with each request. One that makes no sense at the moment is dropped, since an
//! honest page may have sent it before it heard the latest news.

use super::{
    LinkId, Output, Room,
    limits::{EMOTE_INTERVAL, MAX_ROUNDS},
    venue::Booking,
};
use crate::{
    keys::{Keys, Tape},
    level::Entry,
    protocol::{News, Phase, Pick, Refusal, Request, SeatId, time::Micros},
};

/// A ping is passed on only when it has moved by this much.
const PING_STEP_MS: u16 = 6;

impl Room {
    /// Handles a request from a link. The caller has cleaned any name in it.
    pub fn receive(&mut self, link: LinkId, request: Request, now: Micros) {
        let Some(seat) = self.seat_of(link) else {
            return;
        };
        match request {
            Request::Keys { race, from, tape } => {
                if race == self.race.id && self.view.phase != Phase::Results {
                    self.press(seat, from, &tape, now);
                }
            }
            Request::Ping { sent, ping_ms } => {
                // This alone is answered at once: a wait would count as distance.
                let frame = vec![News::Pong {
                    sent,
                    room_time: now,
                }];
                self.outputs.push(Output::Send {
                    to: vec![link],
                    frame,
                });
                self.note_ping(seat, ping_ms, now);
            }
            Request::Resync(racer) => self.owe_state(seat, racer, now),
            request => {
                self.note_activity(seat, now);
                self.obey(seat, request, now);
                self.plan_frame(now);
            }
        }
    }

    pub fn is_host(&self, link: LinkId) -> bool {
        self.seat_of(link) == Some(self.view.host)
    }

    /// Makes levels that are not in the catalog available to the next [`Request::Choose`].
    pub fn offer(&mut self, levels: Vec<Entry>) {
        self.offered = levels;
    }

    fn seat_of(&self, link: LinkId) -> Option<SeatId> {
        Some(
            self.guests
                .iter()
                .find(|guest| guest.link == Some(link))?
                .seat,
        )
    }

    fn press(&mut self, seat: SeatId, from: u32, tape: &Tape, now: Micros) {
        if tape.stretches().any(|stretch| stretch.keys != Keys::NONE) {
            self.last_activity = now;
        }
        if !self.race.press(seat, from, tape, now, &mut self.news) {
            self.owe_state(seat, seat, now);
        }
        self.pass_on_finishes();
        // A heartbeat is no news, and most need no frame.
        if self.frame_due.is_none() && (!self.news.is_empty() || self.race.has_keys_coming()) {
            self.plan_frame(now);
        }
    }

    fn owe_state(&mut self, reader: SeatId, racer: SeatId, now: Micros) {
        if let Some(guest) = self
            .guest(reader)
            .filter(|guest| !guest.owed.contains(&racer))
        {
            guest.owed.push(racer);
            self.plan_frame(now);
        }
    }

    fn note_ping(&mut self, seat: SeatId, ping_ms: u16, now: Micros) {
        if self
            .view
            .member(seat)
            .is_some_and(|member| member.ping_ms.abs_diff(ping_ms) >= PING_STEP_MS)
        {
            // It counts as published, or each ping would send the whole view.
            self.view.set_ping(seat, ping_ms);
            self.published.set_ping(seat, ping_ms);
            self.news.push(News::Ping { seat, ping_ms });
            self.plan_frame(now);
        }
    }

    fn note_activity(&mut self, seat: SeatId, now: Micros) {
        self.last_activity = now;
        if seat == self.view.host {
            self.stop_waiting();
        }
    }

    fn obey(&mut self, seat: SeatId, request: Request, now: Micros) {
        let (is_host, phase) = (seat == self.view.host, self.view.phase);
        let Some(member) = self.member(seat) else {
            return;
        };
        match request {
            Request::Profile { name, look } => (member.name, member.look) = (name, look),
            Request::Ready(ready) if phase != Phase::Racing => member.ready = ready,
            Request::SitOut(sits_out) => member.sits_out = sits_out,
            Request::Emote(emote) => self.emote(seat, emote, now),
            Request::Leave => self.unseat(seat, Refusal::Left),
            _ if !is_host => {}
            Request::Choose { picks, time_attack } if phase == Phase::Lobby => {
                self.choose(&picks, time_attack)
            }
            Request::AddBot(strength) => self.add_bot(strength, now),
            Request::Kick(other) if other != seat => self.kick(other),
            Request::Lock(locked) => self.view.locked = locked,
            Request::Start if phase != Phase::Racing => self.start_race(now),
            Request::BackToLobby if phase != Phase::Lobby => self.return_to_lobby(now),
            _ => {}
        }
    }

    fn emote(&mut self, seat: SeatId, emote: u8, now: Micros) {
        if let Some(guest) = self.guest(seat).filter(|guest| now >= guest.next_emote) {
            guest.next_emote = now + EMOTE_INTERVAL;
            self.news.push(News::Emote { seat, emote });
        }
    }

    fn choose(&mut self, picks: &[Pick], time_attack: bool) {
        let offered = std::mem::take(&mut self.offered);
        let book = |pick: &Pick| match pick {
            Pick::Endless => Some(Booking::Endless),
            Pick::Level(id) => {
                let mut known = self.catalog.entries().iter().chain(&offered);
                known
                    .find(|entry| entry.id == *id)
                    .cloned()
                    .map(Booking::Level)
            }
        };
        let bookings: Vec<Booking> = picks.iter().take(MAX_ROUNDS).filter_map(book).collect();
        if !bookings.is_empty() {
            self.book(bookings, time_attack);
        }
    }
}
