//! Racing against a recorded run.

use flagrush_shared::course::Course;
use flagrush_shared::keys::Tape;
use flagrush_shared::level::TILE;
use flagrush_shared::run::Run;
use flagrush_shared::sim::TICKS_PER_SECOND;

use super::{Playback, Take};
use crate::draw::Rival;
use crate::platform::clock::Frame;

#[derive(Clone)]
pub struct Ghost {
    pub name: String,
    pub tape: Tape,
}

/// A ghost on the course, keeping step with the player's take.
pub struct Pacer {
    pub name: String,
    playback: Playback,
    /// The same run, played to its end.
    whole: Take,
}

impl Pacer {
    pub fn new(course: Course, ghost: &Ghost) -> Self {
        let playback = Playback::new(Run::new(course), ghost.tape.clone());
        let mut whole = playback.take.clone();
        ghost.tape.iter().for_each(|keys| whole.step(keys));
        Self {
            name: ghost.name.clone(),
            playback,
            whole,
        }
    }

    pub fn keep_step(&mut self, own: &Take) {
        while self.playback.take.steps() < own.steps() {
            self.playback.step();
        }
        self.playback.take.drain_events();
    }

    pub fn run(&self) -> &Run {
        &self.playback.take.run
    }

    /// How far `own` is behind the ghost at the flagpole, or else at its latest checkpoint.
    pub fn gap_ms(&self, own: &Take) -> Option<i32> {
        if let Some(own_ms) = own.run.time_ms() {
            return Some(own_ms as i32 - self.whole.run.time_ms()? as i32);
        }
        let ticks =
            *own.splits.last()? as i32 - *self.whole.splits.get(own.splits.len() - 1)? as i32;
        Some(ticks * 1000 / TICKS_PER_SECOND as i32)
    }

    pub fn rival(&self, frame: Frame) -> Rival<'_> {
        let scene = self.playback.take.scene(frame);
        let between =
            |before: i64, now: i64| before + ((now - before) as f32 * frame.fraction) as i64;
        let (x, y) = self.run().racer().body.corner();
        let has_leapt = (x - scene.before.0).abs().max((y - scene.before.1).abs()) > 2 * TILE;
        let (x, y) = if has_leapt {
            (x, y)
        } else {
            (between(scene.before.0, x), between(scene.before.1, y))
        };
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
    use crate::play::take::tests::dash;

    #[test]
    fn a_late_start_shows_at_the_checkpoint_and_the_pole() {
        let mut tape = Tape::default();
        tape.hold(Keys::RIGHT, 300);
        let mut pacer = Pacer::new(
            Course::Level(dash()),
            &Ghost {
                name: String::new(),
                tape,
            },
        );
        let mut own = Take::new(Run::race(dash()));
        (0..30).for_each(|_| own.step(Keys::NONE));
        assert_eq!(pacer.gap_ms(&own), None);
        while own.splits.is_empty() {
            own.step(Keys::RIGHT);
        }
        assert_eq!(pacer.gap_ms(&own), Some(500));
        pacer.keep_step(&own);
        assert_eq!(pacer.run().tick(), own.run.tick());
        (0..300).for_each(|_| own.step(Keys::RIGHT));
        assert_eq!(pacer.gap_ms(&own), Some(500));
    }
}
