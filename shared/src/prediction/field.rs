//! A page's copy of the race: its own racer, the rivals, and what the room has ruled.

use super::{Replica, Rival, own::Own};
use crate::{
    course::Course,
    protocol::{Format, LaneState, RaceInfo, SeatId, Verdict, time::Micros},
    room::Lane,
};

pub struct Field {
    pub info: RaceInfo,
    pub course: Course,
    pub cut_off: Option<u32>,
    /// The time since GO at the last update; negative during the countdown.
    pub since_go: Micros,
    pub rivals: Vec<Rival>,
    /// Only these decide a place or a death: what a replica shows may be a guess.
    pub verdicts: Vec<Verdict>,
    pub(super) own: Option<Own>,
}

impl Field {
    pub(super) fn new(info: RaceInfo, course: Course, room_time: Micros) -> Field {
        Field {
            since_go: room_time - info.go,
            info,
            course,
            cut_off: None,
            rivals: Vec::new(),
            verdicts: Vec::new(),
            own: None,
        }
    }

    /// The player's racer, unless they are watching.
    pub fn own(&self) -> Option<&Replica> {
        self.own.as_ref().map(|own| &own.replica)
    }

    /// The player's racer first, and then the rivals.
    pub fn racers(&self) -> impl Iterator<Item = &Replica> {
        self.own()
            .into_iter()
            .chain(self.rivals.iter().map(|rival| &rival.replica))
    }

    pub fn racer(&self, seat: SeatId) -> Option<&Replica> {
        self.racers().find(|racer| racer.lane().seat() == seat)
    }

    pub fn verdict(&self, seat: SeatId) -> Option<Verdict> {
        self.verdicts
            .iter()
            .copied()
            .find(|verdict| verdict.seat == seat)
    }

    /// Everyone with their place at the moment, best first. Racers are shown with different
    /// delays, so they are compared on the latest tick that all of them have reached.
    pub fn standings(&self) -> Vec<(SeatId, u32)> {
        let running = self
            .racers()
            .map(Replica::lane)
            .filter(|lane| !lane.is_done());
        let tick = running.map(Lane::tick).min().unwrap_or(u32::MAX);
        let rank = |racer: &Replica| match (self.verdict(racer.lane().seat()), self.info.format) {
            (Some(verdict), _) => verdict.feat.rank(),
            (None, Format::LastOneStanding) => 0,
            (None, Format::TimeAttack) => u64::MAX,
            (None, _) => (i64::MAX / 2 - racer.progress_at(tick)) as u64,
        };
        let ranks: Vec<(u64, SeatId)> = self
            .racers()
            .map(|racer| (rank(racer), racer.lane().seat()))
            .collect();
        let mut standings: Vec<(SeatId, u32)> = Vec::new();
        for &(rank, seat) in &ranks {
            let place = 1 + ranks.iter().filter(|other| other.0 < rank).count() as u32;
            let at = standings.partition_point(|other| (other.1, other.0.0) < (place, seat.0));
            standings.insert(at, (seat, place));
        }
        standings
    }

    pub(super) fn rival(&mut self, seat: SeatId) -> Option<&mut Rival> {
        self.rivals
            .iter_mut()
            .find(|rival| rival.replica.lane().seat() == seat)
    }

    pub(super) fn replica(&mut self, seat: SeatId) -> Option<&mut Replica> {
        let own = self.own.as_mut().map(|own| &mut own.replica);
        let mut all = own
            .into_iter()
            .chain(self.rivals.iter_mut().map(|rival| &mut rival.replica));
        all.find(|replica| replica.lane().seat() == seat)
    }

    /// Takes a racer's full state. Returns whether it corrected the player's own racer.
    pub(super) fn restore(&mut self, state: LaneState, is_own: bool) -> bool {
        let Some(lane) = Lane::restore(state, self.info.format, self.course.clone(), is_own) else {
            return false;
        };
        if is_own {
            match &mut self.own {
                Some(own) => return own.restore(lane),
                None => self.own = Some(Own::new(lane)),
            }
        } else {
            match self.rival(lane.seat()) {
                Some(rival) => rival.restore(lane),
                None => self.rivals.push(Rival::new(lane)),
            }
        }
        false
    }

    pub(super) fn rule(&mut self, verdict: Verdict) {
        self.verdicts.retain(|old| old.seat != verdict.seat);
        self.verdicts.push(verdict);
    }
}
