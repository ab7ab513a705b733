//! Racing against a recorded run.

use flagrush_shared::course::Course;
use flagrush_shared::keys::Tape;
use flagrush_shared::run::Run;
use flagrush_shared::sim::{TICKS_PER_SECOND, interpolate};

use super::recorded_run::{Playback, RecordedRun};
use crate::draw::Rival;
use crate::platform::clock::Frame;

/// A run to race against.
#[derive(Clone)]
pub struct Ghost {
    pub name: String,
    pub tape: Tape,
}

/// A ghost on the course, in step with the player's run.
pub struct GhostPlayback {
    pub name: String,
    playback: Playback,
    /// The same run, played to its end.
    whole: RecordedRun,
}

impl GhostPlayback {
    pub fn new(course: Course, ghost: &Ghost) -> Self {
        let playback = Playback::new(Run::new(course), ghost.tape.clone());
        let mut whole = playback.recorded.clone();
        ghost.tape.iter().for_each(|keys| whole.step(keys));
        Self {
            name: ghost.name.clone(),
            playback,
            whole,
        }
    }

    pub fn catch_up_with(&mut self, own: &RecordedRun) {
        while self.playback.recorded.steps() < own.steps() {
            self.playback.step();
        }
        self.playback.recorded.drain_events();
    }

    pub fn run(&self) -> &Run {
        &self.playback.recorded.run
    }

    /// How far `own` is behind the ghost at the flagpole, or else at its latest checkpoint.
    pub fn gap_ms(&self, own: &RecordedRun) -> Option<i32> {
        if let Some(own_ms) = own.run.time_ms() {
            return Some(own_ms as i32 - self.whole.run.time_ms()? as i32);
        }
        self.split_gap_ms(own, own.splits.len().checked_sub(1)?)
    }

    /// How far `own` was behind the ghost at a checkpoint that both have passed.
    pub fn split_gap_ms(&self, own: &RecordedRun, checkpoint: usize) -> Option<i32> {
        let ticks =
            *own.splits.get(checkpoint)? as i32 - *self.whole.splits.get(checkpoint)? as i32;
        Some(ticks * 1000 / TICKS_PER_SECOND as i32)
    }

    pub fn rival(&self, frame: Frame) -> Rival<'_> {
        let scene = self.playback.recorded.scene(frame);
        let permille = (frame.fraction * 1000.0) as i64;
        let (x, y) = interpolate(scene.before, self.run().racer().body.corner(), permille);
        Rival {
            x,
            y,
            name: &self.name,
            ghost: true,
            finish_ms: scene.finish_ms,
            ..Rival::new(self.run())
        }
    }
}

#[cfg(test)]
mod tests {
    use flagrush_shared::keys::Keys;

    use super::*;
    use crate::play::recorded_run::tests::short_level;

    #[test]
    fn a_late_start_shows_at_the_checkpoint_and_the_pole() {
        let mut tape = Tape::default();
        tape.hold(Keys::RIGHT, 300);
        let mut ghost = GhostPlayback::new(
            Course::Level(short_level()),
            &Ghost {
                name: String::new(),
                tape,
            },
        );
        let mut own = RecordedRun::new(Run::race(short_level()));
        (0..30).for_each(|_| own.step(Keys::NONE));
        assert_eq!(ghost.gap_ms(&own), None);
        while own.splits.is_empty() {
            own.step(Keys::RIGHT);
        }
        assert_eq!(ghost.gap_ms(&own), Some(500));
        ghost.catch_up_with(&own);
        assert_eq!(ghost.run().tick(), own.run.tick());
        (0..300).for_each(|_| own.step(Keys::RIGHT));
        assert_eq!(ghost.gap_ms(&own), Some(500));
    }
}
