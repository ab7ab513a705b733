//! Connections that come and go, and what follows from a player's absence.

use super::{
    ConnectionId, Output, Room,
    limits::{ABSENCE, IDLE, LONG_ABSENCE, SEAT_KEPT},
    seats::Occupant,
};
use crate::protocol::{Hello, Presence, Refusal, SeatId, time::Micros};

impl Occupant {
    fn away_for(&self, now: Micros) -> Micros {
        self.connection.map_or(now - self.away_since, |_| 0)
    }
}

impl Room {
    /// The newest socket wins at once: the old one may be dead without anyone knowing yet.
    pub(super) fn connect(
        &mut self,
        seat: SeatId,
        connection: ConnectionId,
        hello: Hello,
        now: Micros,
    ) {
        if self.is_empty() {
            // It may have passed while the room stood still.
            self.view.deadline = None;
        }
        self.last_activity = now;
        let is_back_at_once = self
            .occupant(seat)
            .is_some_and(|it| it.away_for(now) < ABSENCE);
        self.close_connection(seat, Refusal::Displaced);
        if let Some(occupant) = self.occupant(seat) {
            (occupant.connection, occupant.is_welcomed) = (Some(connection), false);
            occupant.last_input = now;
        }
        if let Some(member) = self.view.member_mut(seat) {
            member.presence = Presence::Here;
        }
        self.set_profile(seat, hello.name, hello.look);
        if let Some(entrant) = self.race.entrant(seat) {
            entrant.is_absent = self.view.member(seat).is_some_and(|it| it.sits_out);
        }
        if self.view.is_public() {
            self.welcome_to_public_race(seat, is_back_at_once, now);
        }
        self.choose_host(now);
    }

    /// A connection has closed. Its seat is kept.
    pub fn disconnect(&mut self, connection: ConnectionId, now: Micros) {
        let mut occupants = self.occupants.iter_mut();
        let Some(occupant) = occupants.find(|it| it.connection == Some(connection)) else {
            return;
        };
        (occupant.connection, occupant.away_since) = (None, now);
        if let Some(member) = self.view.member_mut(occupant.seat) {
            member.presence = Presence::Away;
        }
        self.schedule_batch(now);
    }

    pub(super) fn close_connection(&mut self, seat: SeatId, refusal: Refusal) {
        if let Some(connection) = self.occupant(seat).and_then(|it| it.connection.take()) {
            self.outputs.push(Output::Close {
                connection,
                refusal,
            });
        }
    }

    /// Stops waiting for those who have been away too long, and disconnects an idle room.
    pub(super) fn update_presence(&mut self, now: Micros) {
        if self.is_empty() {
            return;
        }
        if self.view.is_public() {
            self.move_out_idle_players(now);
        }
        let is_idle = now - self.last_activity >= IDLE;
        for index in (0..self.occupants.len()).rev() {
            let occupant = &self.occupants[index];
            let (seat, away) = (occupant.seat, occupant.away_for(now));
            if let Some(connection) = occupant.connection.filter(|_| is_idle) {
                self.disconnect(connection, now);
                self.outputs.push(Output::Close {
                    connection,
                    refusal: Refusal::Idle,
                });
            } else if away >= SEAT_KEPT {
                self.unseat(seat, Refusal::Idle);
            } else if away >= ABSENCE {
                self.stop_waiting_for(seat, away);
            }
        }
        self.choose_host(now);
    }

    fn stop_waiting_for(&mut self, seat: SeatId, away: Micros) {
        if let Some(entrant) = self.race.entrant(seat) {
            entrant.is_absent = true;
        }
        if let Some(member) = self.view.member_mut(seat).filter(|_| away >= LONG_ABSENCE) {
            member.presence = Presence::LongAway;
        }
    }

    /// The opener hosts whenever they can. Someone else stands in only until they are back.
    fn choose_host(&mut self, now: Micros) {
        if self.view.is_public() {
            return;
        }
        let available = |seat: SeatId| {
            let mut occupants = self.occupants.iter();
            occupants.find(|it| it.seat == seat && it.away_for(now) < ABSENCE)
        };
        let host = available(SeatId::OPENER)
            .or_else(|| available(self.view.host))
            .or_else(|| self.occupants.iter().find(|it| it.connection.is_some()));
        self.view.host = host.map_or(self.view.host, |host| host.seat);
    }
}
