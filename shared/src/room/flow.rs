//! From the lobby through races and results and back. No phase waits for ever on anyone.

use rand::Rng;

use super::{
    Room,
    entrant::Pilot,
    limits::{COUNTDOWN, INTERMISSION, LINGER, PATIENCE},
    race::Race,
    venue::{Booking, Site},
};
use crate::protocol::{Format, Member, Phase, Presence, RaceId, SeatId, time::Micros};

impl Room {
    pub(super) fn book(&mut self, bookings: Vec<Booking>, time_attack: bool) {
        self.view.time_attack = time_attack && matches!(bookings[..], [Booking::Level(_)]);
        self.view.rounds = bookings.iter().map(Booking::round).collect();
        self.bookings = bookings;
    }

    /// Goes to the next phase, if it is time.
    pub(super) fn move_on(&mut self, now: Micros) {
        if self.view.phase == Phase::Racing {
            self.watch_race(now);
        } else {
            self.watch_readiness(now);
        }
    }

    fn watch_race(&mut self, now: Micros) {
        self.race.settle_places(&mut self.news);
        match self.results_due {
            None if self.race.is_decided() => self.results_due = Some(now + LINGER),
            Some(due) if now >= due => self.show_results(now),
            _ => {}
        }
    }

    fn watch_readiness(&mut self, now: Micros) {
        let asked = || self.view.members.iter().filter(|member| member.has_a_say());
        let (ready, all) = (
            asked().filter(|member| member.ready).count(),
            asked().count(),
        );
        if (ready > 0 && ready == all) || self.view.deadline.is_some_and(|deadline| now >= deadline)
        {
            self.start_race(now);
        } else if ready > 0 {
            self.view.deadline.get_or_insert(now + PATIENCE);
        } else {
            self.stop_waiting();
        }
    }

    /// Takes back the deadline for dawdlers, as when the host shows that they are still busy. If
    /// anyone is ready it starts over. A cup goes on regardless.
    pub(super) fn stop_waiting(&mut self) {
        if !self.is_between_rounds() {
            self.view.deadline = None;
        }
    }

    fn is_between_rounds(&self) -> bool {
        self.view.phase == Phase::Results && !self.view.is_last_round()
    }

    pub(super) fn start_race(&mut self, now: Micros) {
        let would_race = |member: &Member| !member.sits_out && member.presence != Presence::Left;
        if !self.view.members.iter().any(would_race) {
            return self.return_to_lobby(now);
        }
        if self.is_between_rounds() {
            self.view.round += 1;
        } else {
            self.reset_cup();
        }
        let booking = &self.bookings[usize::from(self.view.round)];
        let format = match booking {
            Booking::Endless => Format::LastOneStanding,
            Booking::Level(_) if self.view.time_attack => Format::TimeAttack,
            Booking::Level(_) => Format::Race,
        };
        let site = booking.site(self.random.next_u32());
        self.begin(Phase::Racing, format, site, now + COUNTDOWN, now);
        self.race.is_final = self.view.is_cup() && self.view.is_last_round();
    }

    pub(super) fn return_to_lobby(&mut self, now: Micros) {
        self.reset_cup();
        self.begin(Phase::Lobby, Format::WarmUp, Site::yard(), now, now);
    }

    fn reset_cup(&mut self) {
        self.view.round = 0;
        self.view
            .members
            .iter_mut()
            .for_each(|member| member.points = 0);
    }

    fn begin(&mut self, phase: Phase, format: Format, site: Site, go: Micros, now: Micros) {
        (self.view.phase, self.view.deadline, self.results_due) = (phase, None, None);
        self.view
            .members
            .retain(|member| member.presence != Presence::Left);
        self.race = Race::new(RaceId(self.race.id.0.wrapping_add(1)), format, site, go);
        for index in 0..self.view.members.len() {
            let member = &mut self.view.members[index];
            member.ready = member.bot.is_some();
            let seat = member.seat;
            self.line_up(seat, now);
        }
        for news in self.race.describe(None) {
            self.news.push(news);
        }
    }

    /// Enters a member in the race, unless it is not for them.
    pub(super) fn line_up(&mut self, seat: SeatId, now: Micros) {
        let Some(&Member { bot, sits_out, .. }) = self.view.member(seat) else {
            return;
        };
        let stays_out = if self.race.format == Format::WarmUp {
            bot.is_some()
        } else {
            sits_out
        };
        if !stays_out {
            let pilot = bot.map(|strength| Pilot::new(strength, self.random.next_u64()));
            self.race.enter(seat, pilot, now);
        }
    }

    fn show_results(&mut self, now: Micros) {
        self.race.conclude(now, &mut self.news);
        for member in &mut self.view.members {
            let verdict = self
                .race
                .entrant(member.seat)
                .and_then(|entrant| entrant.verdict);
            member.points += verdict.map_or(0, |verdict| u16::from(verdict.points));
        }
        (self.view.phase, self.results_due) = (Phase::Results, None);
        self.view.deadline = self.is_between_rounds().then_some(now + INTERMISSION);
    }
}
