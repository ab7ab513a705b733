//! A run as the page plays it: with its keys recorded, and an outro after it halts.
//!
//! The outro is the flagpole slide or the fall of a lost life. It takes none of the run's ticks.

use flagrush_shared::keys::{Keys, Tape};
use flagrush_shared::run::{Interlude, LateJumps, Run, ease_late_jump};
use flagrush_shared::sim::Event;

use crate::draw::{FINISH_MS, Scene};
use crate::platform::clock::{Frame, TICK_MS};

/// How long a death that stops the run stays on screen.
const DEATH_MS: f64 = 900.0;

#[derive(Clone)]
pub struct RecordedRun {
    pub run: Run,
    /// The keys of every tick played.
    pub tape: Tape,
    /// The tick on which each checkpoint was passed.
    pub splits: Vec<u32>,
    /// The racer's position a tick ago.
    before: (i64, i64),
    late_jumps: LateJumps,
    /// How far the picture still lags behind a late jump.
    lag: (i64, i64),
    events: Vec<Event>,
    /// Steps since the run halted.
    halted_steps: u32,
}

impl RecordedRun {
    pub fn new(run: Run) -> Self {
        Self {
            before: run.racer().body.corner(),
            run,
            tape: Tape::default(),
            splits: Vec::new(),
            late_jumps: LateJumps::default(),
            lag: (0, 0),
            events: Vec::new(),
            halted_steps: 0,
        }
    }

    /// A [`step`](Self::step) with the player's own keys, in which a late jump still counts.
    pub fn play(&mut self, keys: Keys) {
        let (x, y) = self.run.racer().body.corner();
        self.late_jumps
            .forgive(&mut self.run, &mut self.tape, keys, &mut self.events);
        let moved_to = self.run.racer().body.corner();
        let lag = (self.lag.0 + x - moved_to.0, self.lag.1 + y - moved_to.1);
        self.step(keys);
        self.lag = ease_late_jump(lag);
        self.before = (
            self.before.0 + lag.0 - self.lag.0,
            self.before.1 + lag.1 - self.lag.1,
        );
    }

    /// Plays a tick or, once the run has halted, a tick's worth of its outro.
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
    pub fn outro_progress(&self) -> f64 {
        let length_ms = if self.is_at_pole() {
            FINISH_MS
        } else {
            DEATH_MS
        };
        (f64::from(self.halted_steps) * TICK_MS / length_ms).min(1.0)
    }

    pub fn is_outro_over(&self) -> bool {
        self.outro_progress() >= 1.0
    }

    /// Whether the run and its last outro have both ended.
    pub fn is_over(&self) -> bool {
        self.run.is_over() && self.is_outro_over()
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
            correction_offset: self.lag,
            fraction: frame.fraction,
            finish_ms,
            ..Scene::new(&self.run, frame.now_ms)
        }
    }
}

/// A run whose keys come from a tape.
#[derive(Clone)]
pub struct Playback {
    pub recorded: RecordedRun,
    script: Tape,
}

impl Playback {
    pub fn new(run: Run, script: Tape) -> Self {
        Self {
            recorded: RecordedRun::new(run),
            script,
        }
    }

    pub fn step(&mut self) {
        if self.recorded.is_outro_over() {
            self.recorded.proceed();
        }
        self.recorded.step(self.script.at(self.recorded.run.tick()));
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::sync::Arc;

    use flagrush_shared::course::Course;
    use flagrush_shared::level::Level;

    use super::*;

    pub fn short_level() -> Arc<Level> {
        let sky = "....................\n".repeat(12);
        let text =
            format!("{sky}.S.....C........|...\n####################\n####################\n");
        Arc::new(Level::parse(&text).unwrap())
    }

    #[test]
    fn the_outro_takes_no_ticks_and_the_tape_replays() {
        let mut recorded = RecordedRun::new(Run::race(short_level()));
        while !recorded.is_over() {
            recorded.step(Keys::RIGHT);
        }
        assert!(recorded.steps() > recorded.run.tick());
        assert_eq!(recorded.tape.ticks(), recorded.run.tick());
        assert_eq!(
            Run::replay(Course::Level(short_level()), &recorded.tape).checksum(),
            recorded.run.checksum()
        );
    }

    #[test]
    fn a_late_jump_is_drawn_rising_from_where_the_racer_was() {
        let level = flagrush_shared::level::Catalog::built_in()
            .get("1-1")
            .unwrap()
            .level
            .clone();
        let mut recorded = RecordedRun::new(Run::race(level));
        while recorded.run.racer().body.vy <= 0 {
            recorded.play(Keys::RIGHT);
        }
        (0..3).for_each(|_| recorded.play(Keys::RIGHT));
        let drawn_y =
            |it: &RecordedRun| (it.run.racer().body.y + it.lag.1) / flagrush_shared::level::PX;
        let mut heights = vec![drawn_y(&recorded)];
        for keys in [Keys::JUMP, Keys::NONE, Keys::NONE, Keys::NONE] {
            recorded.play(keys | Keys::RIGHT);
            heights.push(drawn_y(&recorded));
        }
        // An ordinary jump rises by 24 px in its first tick.
        assert!(
            heights
                .windows(2)
                .all(|pair| (10..=32).contains(&(pair[0] - pair[1]))),
            "{heights:?}"
        );
    }

    #[test]
    fn a_playback_goes_through_a_campaign_by_itself() {
        let course = Course::World([short_level(), short_level()].into());
        let mut script = Tape::default();
        script.hold(Keys::RIGHT, 1000);
        let mut playback = Playback::new(Run::new(course.clone()), script.clone());
        while !playback.recorded.is_over() {
            playback.step();
        }
        assert_eq!(playback.recorded.run.stage(), 1);
        assert_eq!(
            playback.recorded.run.summary(),
            Run::replay(course, &script).summary()
        );
    }
}
