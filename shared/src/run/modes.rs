//! What each mode makes of a flagpole, a death and an empty clock.

use super::{Interlude, Outcome, Run};
use crate::{
    course::Mode,
    sim::{
        Activity, Cause, Event, EventKind, Power, Sim, SpareLife, TICKS_PER_SECOND, TickOutcome,
        feel,
    },
};

pub const TICKS_PER_CLOCK_UNIT: u32 = 24;
pub const LIVES: u32 = 3;
pub const CLEAR_POINTS: u32 = 1000;
/// For each unit left on the clock.
pub const CLOCK_POINTS: u32 = 10;
/// An endless run counts a point a column, so a coin or a stomp is worth a tenth of the usual.
const ENDLESS_POINTS_DIVISOR: u32 = 10;
pub const ENDLESS_COIN_POINTS: u32 = feel::COIN_POINTS / ENDLESS_POINTS_DIVISOR;

impl Run {
    pub(super) fn apply_mode_rules(
        &mut self,
        outcome: Option<TickOutcome>,
        events: Option<&mut Vec<Event>>,
    ) {
        match outcome {
            Some(TickOutcome::Finished { needed, moved }) => return self.finish(needed, moved),
            Some(TickOutcome::Died) => self.lose_life(),
            None => {}
        }
        if self.clock() == Some(0) {
            self.run_out_of_time(events);
        }
    }

    /// The time includes the fraction of the last tick that it took to reach the pole.
    fn finish(&mut self, needed: i64, moved: i64) {
        let distance = i64::from(self.state.tick - 1) * moved + needed;
        let time_ms = (distance * 1000 / (i64::from(TICKS_PER_SECOND) * moved)) as u32;
        if self.mode() == Mode::Campaign {
            self.state.sim.points += self.clear_bonus();
        }
        if self.stage() + 1 < self.course.levels().len() {
            self.state.interlude = Some(Interlude::Cleared);
        } else {
            self.state.outcome = Some(Outcome::Finished { time_ms });
        }
    }

    fn lose_life(&mut self) {
        self.state.deaths += 1;
        match self.mode() {
            Mode::Race | Mode::Party => {}
            Mode::Campaign if self.lives() > 0 => self.state.interlude = Some(Interlude::LifeLost),
            Mode::Campaign | Mode::Endless => self.state.outcome = Some(Outcome::OutOfLives),
        }
    }

    fn run_out_of_time(&mut self, events: Option<&mut Vec<Event>>) {
        let racing = self.mode().is_race();
        if racing {
            self.state.outcome = Some(Outcome::OutOfTime);
        }
        let racer = &mut self.state.sim.racer;
        if racer.is_dead() {
            return;
        }
        let cause = Cause::OutOfTime;
        racer.activity = Activity::Dead { ticks: 0, cause };
        if let Some(events) = events {
            events.push(Event::at(EventKind::Died(cause), racer.body.corner()));
        }
        if !racing {
            self.lose_life();
        }
    }

    /// Ends an interlude: on to the next level, or back to the start of this one. The next step
    /// does this by itself, so a replay needs no calls; a page calls it to show the level first.
    #[inline]
    pub fn proceed(&mut self) {
        if let Some(interlude) = self.state.interlude.take() {
            self.begin_stage(interlude == Interlude::Cleared);
        }
    }

    fn begin_stage(&mut self, cleared: bool) {
        let state = &mut self.state;
        state.stage += u8::from(cleared);
        state.stage_began = state.tick;
        let level = &self.course.levels()[usize::from(state.stage)];
        let old = &state.sim;
        let power = if cleared {
            old.racer.power
        } else {
            Power::Small
        };
        state.sim = Sim {
            held: old.held,
            coins: old.coins,
            points: old.points,
            ..Sim::new(level.start, old.spare_life)
        };
        state.sim.racer.power = power;
    }

    /// The units left on the level's clock. An endless run has none.
    #[inline]
    pub fn clock(&self) -> Option<u32> {
        let spent = self.stage_tick() / TICKS_PER_CLOCK_UNIT;
        self.level().map(|level| level.time.saturating_sub(spent))
    }

    /// What reaching the flagpole now pays in a campaign.
    pub fn clear_bonus(&self) -> u32 {
        CLEAR_POINTS + CLOCK_POINTS * self.clock().unwrap_or(0)
    }

    /// In a campaign, counting the one being played.
    pub fn lives(&self) -> u32 {
        let spare = u32::from(self.state.sim.spare_life == SpareLife::Taken);
        (LIVES + spare).saturating_sub(self.state.deaths)
    }

    pub fn score(&self) -> u32 {
        match self.mode() {
            Mode::Endless => self.distance() + self.state.sim.points / ENDLESS_POINTS_DIVISOR,
            Mode::Race | Mode::Party | Mode::Campaign => self.state.sim.points,
        }
    }
}
