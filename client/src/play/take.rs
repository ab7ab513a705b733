//! A run as the page plays it: recorded, drawn between ticks, and with time for ceremony.

use flagrush_shared::keys::{Keys, Tape};
use flagrush_shared::run::{Interlude, Run};
use flagrush_shared::sim::Event;

use crate::draw::{FINISH_MS, Scene};
use crate::platform::clock::{Frame, TICK_MS};

/// How long a death that stops the run stays on screen.
const DEATH_MS: f64 = 900.0;

#[derive(Clone)]
pub struct Take {
    pub run: Run,
    /// The keys of every tick played.
    pub tape: Tape,
    /// The tick on which each checkpoint was passed.
    pub splits: Vec<u32>,
    /// The racer's position a tick ago.
    before: (i64, i64),
    events: Vec<Event>,
    /// Steps since the run came to a halt. They take none of its ticks.
    halted_steps: u32,
}

impl Take {
    pub fn new(run: Run) -> Self {
        Self {
            before: run.racer().body.corner(),
            run,
            tape: Tape::default(),
            splits: Vec::new(),
            events: Vec::new(),
            halted_steps: 0,
        }
    }

    /// Plays a tick or, once the run has halted, a tick's worth of its ceremony.
    pub fn step(&mut self, keys: Keys) {
        self.before = self.run.racer().body.corner();
        if self.is_halted() {
            self.halted_steps += 1;
            return;
        }
        self.tape.push(keys);
        self.run.step_with_events(keys, &mut self.events);
        if self.splits.len() < self.run.checkpoints_taken() {
            self.splits
                .resize(self.run.checkpoints_taken(), self.run.tick());
        }
    }

    /// Whether the run is over, or a campaign is at a flagpole or a lost life.
    pub fn is_halted(&self) -> bool {
        self.run.is_over() || self.run.interlude().is_some()
    }

    pub fn is_at_pole(&self) -> bool {
        self.run.time_ms().is_some() || self.run.interlude() == Some(Interlude::Cleared)
    }

    /// How far the flagpole slide or the death has got, from 0 to 1.
    pub fn ceremony(&self) -> f64 {
        let length_ms = if self.is_at_pole() {
            FINISH_MS
        } else {
            DEATH_MS
        };
        (f64::from(self.halted_steps) * TICK_MS / length_ms).min(1.0)
    }

    pub fn is_ceremony_over(&self) -> bool {
        self.ceremony() >= 1.0
    }

    /// Whether the run and its last ceremony have both ended.
    pub fn is_over(&self) -> bool {
        self.run.is_over() && self.is_ceremony_over()
    }

    /// Takes a halted campaign on to its next level or life.
    pub fn proceed(&mut self) {
        if self.run.interlude().is_some() {
            self.run.proceed();
            self.before = self.run.racer().body.corner();
            self.halted_steps = 0;
        }
    }

    /// Calls of [`step`](Self::step) so far, in a race or an endless run.
    pub fn steps(&self) -> u32 {
        self.run.tick() + self.halted_steps
    }

    /// What has happened since the last call.
    pub fn drain_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn scene(&self, frame: Frame) -> Scene<'_> {
        let halted_ms = (f64::from(self.halted_steps) + f64::from(frame.fraction)) * TICK_MS;
        let finish_ms = self.is_at_pole().then_some(halted_ms);
        Scene {
            before: self.before,
            fraction: frame.fraction,
            finish_ms,
            ..Scene::new(&self.run, frame.now_ms)
        }
    }
}

/// A take whose keys come from a tape.
#[derive(Clone)]
pub struct Playback {
    pub take: Take,
    script: Tape,
}

impl Playback {
    pub fn new(run: Run, script: Tape) -> Self {
        Self {
            take: Take::new(run),
            script,
        }
    }

    pub fn step(&mut self) {
        if self.take.is_ceremony_over() {
            self.take.proceed();
        }
        self.take.step(self.script.at(self.take.run.tick()));
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::sync::Arc;

    use flagrush_shared::course::Course;
    use flagrush_shared::level::Level;

    use super::*;

    pub fn dash() -> Arc<Level> {
        let sky = "....................\n".repeat(12);
        let text =
            format!("{sky}.S.....C........|...\n####################\n####################\n");
        Arc::new(Level::parse(&text).unwrap())
    }

    #[test]
    fn the_ceremony_takes_no_ticks_and_the_tape_replays() {
        let mut take = Take::new(Run::race(dash()));
        while !take.is_over() {
            take.step(Keys::RIGHT);
        }
        assert!(take.steps() > take.run.tick());
        assert_eq!(take.tape.ticks(), take.run.tick());
        assert_eq!(
            Run::replay(Course::Level(dash()), &take.tape).checksum(),
            take.run.checksum()
        );
    }

    #[test]
    fn a_playback_goes_through_a_campaign_by_itself() {
        let course = Course::World([dash(), dash()].into());
        let mut script = Tape::default();
        script.hold(Keys::RIGHT, 1000);
        let mut playback = Playback::new(Run::new(course.clone()), script.clone());
        while !playback.take.is_over() {
            playback.step();
        }
        assert_eq!(playback.take.run.stage(), 1);
        assert_eq!(
            playback.take.run.summary(),
            Run::replay(course, &script).summary()
        );
    }
}
