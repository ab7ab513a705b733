//! Who won. Everything here goes by ticks and times, never by when a message arrived.

use super::{entrant::Entrant, limits::GRACE_TICKS, outbox::Bulletin, race::Race};
use crate::{
    protocol::{Feat, Format, News, Verdict, time::Micros},
    run::{Recording, Spec},
};

/// By place. Everyone after these who finishes gets the last.
const POINTS: [u8; 12] = [15, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1];

impl Race {
    /// Notes a run that has just ended.
    pub(super) fn judge_run(&mut self, index: usize, news: &mut Bulletin) {
        let Entrant { lane, verdict, .. } = &self.entrants[index];
        let feat = self.feat(&self.entrants[index]);
        let is_best = verdict.is_none_or(|best| feat.rank() < best.feat.rank());
        if self.format == Format::WarmUp || !is_best || matches!(feat, Feat::Stopped { .. }) {
            return;
        }
        let (seat, tick) = (lane.seat(), lane.tick());
        if let (Feat::Finished { .. }, Some(tape)) = (feat, lane.tape()) {
            let spec = Spec::of(self.site.venue.level_id(), &self.site.course);
            self.finishes.push((
                seat,
                Recording {
                    spec,
                    tape: tape.clone(),
                },
            ));
        }
        self.announce(index, feat, None, news);
        if self.format == Format::Race {
            self.cut_off_at(tick + tick.max(GRACE_TICKS), news);
        }
    }

    fn feat(&self, entrant: &Entrant) -> Feat {
        let run = entrant.lane.run();
        match run.time_ms() {
            Some(time_ms) => Feat::Finished { time_ms },
            None if self.format == Format::LastOneStanding => Feat::Survived {
                ticks: run.tick(),
                score: run.score(),
            },
            None => Feat::Stopped {
                permille: run.progress_permille() as u16,
            },
        }
    }

    fn announce(&mut self, index: usize, feat: Feat, place: Option<u8>, news: &mut Bulletin) {
        let points = match (place, feat) {
            (None, _) | (_, Feat::Stopped { .. }) => 0,
            (Some(place), _) => POINTS[usize::from(place).min(POINTS.len()) - 1],
        };
        let points = if self.is_final { 2 * points } else { points };
        let entrant = &mut self.entrants[index];
        let verdict = Verdict {
            seat: entrant.lane.seat(),
            feat,
            place,
            points,
        };
        if entrant.verdict.replace(verdict) != Some(verdict) {
            news.push(News::Verdict(verdict));
        }
    }

    fn cut_off_at(&mut self, tick: u32, news: &mut Bulletin) {
        if self.cut_off.is_none_or(|cut_off| tick < cut_off) {
            self.cut_off = Some(tick);
            news.push(News::CutOff(tick));
        }
    }

    /// Gives their places to those whom nobody can still pass: everyone who is running has been
    /// played as far as the tick on which their run ended.
    pub(super) fn settle_places(&mut self, news: &mut Bulletin) {
        if self.format.has_retries() {
            return;
        }
        let running = self
            .entrants
            .iter()
            .filter(|entrant| self.is_running(entrant));
        let known_until = running
            .map(|entrant| entrant.lane.tick())
            .min()
            .unwrap_or(u32::MAX);
        for index in 0..self.entrants.len() {
            if let Entrant {
                lane,
                verdict: Some(Verdict {
                    feat, place: None, ..
                }),
                ..
            } = &self.entrants[index]
                && lane.tick() <= known_until
            {
                self.announce(index, *feat, Some(self.place_of(*feat)), news);
            }
        }
    }

    fn place_of(&self, feat: Feat) -> u8 {
        // Whoever is still running will finish later, or will have survived for longer.
        let running_is_better = self.format == Format::LastOneStanding;
        let is_ahead = |other: &&Entrant| {
            other
                .verdict
                .map_or(running_is_better, |other| other.feat.rank() < feat.rank())
        };
        1 + self.entrants.iter().filter(is_ahead).count() as u8
    }

    /// Whether there is nothing left to wait for.
    pub(super) fn is_decided(&self) -> bool {
        let running: Vec<&Entrant> = self
            .entrants
            .iter()
            .filter(|entrant| self.is_running(entrant))
            .collect();
        match (self.format, &running[..]) {
            (Format::WarmUp, _) => false,
            (_, []) => true,
            (Format::LastOneStanding, [last]) if self.entrants.len() > 1 => {
                let outlived = |other: &&Entrant| other.lane.tick() < last.lane.tick();
                self.entrants.iter().filter(outlived).count() == self.entrants.len() - 1
            }
            _ => {
                let is_kept_waiting = |entrant: &Entrant| !entrant.is_bot() && !entrant.is_absent;
                running.iter().all(|entrant| entrant.is_absent)
                    && self.entrants.iter().any(is_kept_waiting)
            }
        }
    }

    /// Stops everyone where they are, and gives out the remaining places.
    pub(super) fn conclude(&mut self, now: Micros, news: &mut Bulletin) {
        self.is_concluded = true;
        self.cut_off_at(self.clock(now), news);
        for index in 0..self.entrants.len() {
            if self.entrants[index].verdict.is_none() {
                self.announce(index, self.feat(&self.entrants[index]), None, news);
            }
        }
        for index in 0..self.entrants.len() {
            if let Some(Verdict { feat, .. }) = self.entrants[index].verdict {
                self.announce(index, feat, Some(self.place_of(feat)), news);
            }
        }
    }
}
