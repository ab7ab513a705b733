//! Plays a recorded run at any speed, with pausing and seeking. It draws nothing.

use super::seekable_run::SeekableRun;
use crate::platform::clock::Frame;
use crate::play::Playback;

/// Each speed's label, and the ticks that it plays in the time of one.
pub const SPEEDS: [(&str, f32); 5] = [
    ("1/4x", 0.25),
    ("1/2x", 0.5),
    ("1x", 1.0),
    ("2x", 2.0),
    ("4x", 4.0),
];
const NORMAL_SPEED: usize = 2;

#[derive(Clone, Copy)]
pub enum ReplayAction {
    TogglePause,
    Restart,
    Seek {
        tick: u32,
    },
    /// Moves by this many ticks, and pauses.
    Step(i32),
    /// An index into [`SPEEDS`].
    SetSpeed(usize),
    Slower,
    Faster,
}

pub struct ReplayPlayer {
    pub seekable_run: SeekableRun,
    pub playback: Playback,
    pub is_paused: bool,
    /// An index into [`SPEEDS`].
    pub speed: usize,
    /// How far the picture is from the last tick to the next.
    pub fraction: f32,
    /// The same for the page's own clock, on the last frame.
    clock_fraction: f32,
}

impl ReplayPlayer {
    pub fn new(seekable_run: SeekableRun) -> Self {
        Self {
            playback: Playback::new(seekable_run.at(0), seekable_run.tape.clone()),
            seekable_run,
            is_paused: false,
            speed: NORMAL_SPEED,
            fraction: 0.0,
            clock_fraction: 0.0,
        }
    }

    /// Returns whether the run jumped to another tick.
    pub fn apply(&mut self, action: ReplayAction) -> bool {
        let mut target = None;
        match action {
            ReplayAction::TogglePause if self.is_paused && self.is_at_end() => {
                return self.apply(ReplayAction::Restart);
            }
            ReplayAction::TogglePause => self.is_paused = !self.is_paused,
            ReplayAction::Restart => (target, self.is_paused) = (Some(0), false),
            ReplayAction::Seek { tick } => target = Some(tick),
            ReplayAction::Step(ticks) => {
                (target, self.is_paused) = (Some(self.tick().saturating_add_signed(ticks)), true)
            }
            ReplayAction::SetSpeed(speed) => self.speed = speed,
            ReplayAction::Slower => self.speed = self.speed.saturating_sub(1),
            ReplayAction::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
        }
        if let Some(tick) = target {
            self.playback =
                Playback::new(self.seekable_run.at(tick), self.seekable_run.tape.clone());
        }
        target.is_some()
    }

    /// Plays the ticks that have fallen due, and pauses at the end.
    pub fn advance(&mut self, frame: Frame) {
        let last_fraction = std::mem::replace(&mut self.clock_fraction, frame.fraction);
        if self.is_paused {
            return;
        }
        let elapsed_ticks = (frame.ticks as f32 + frame.fraction - last_fraction).max(0.0);
        let due = self.fraction + elapsed_ticks * SPEEDS[self.speed].1;
        self.fraction = due - (due as u32) as f32;
        for _ in 0..due as u32 {
            self.is_paused = self.is_at_end();
            if self.is_paused {
                return;
            }
            self.playback.step();
        }
    }

    fn tick(&self) -> u32 {
        self.playback.recorded.run.tick()
    }

    /// Whether the last tick and the animation after it have been shown.
    fn is_at_end(&self) -> bool {
        let recorded = &self.playback.recorded;
        self.tick() >= self.seekable_run.tape.ticks()
            && (recorded.is_outro_over() || !recorded.is_halted())
    }
}

#[cfg(test)]
mod tests {
    use flagrush_shared::course::Course;
    use flagrush_shared::keys::Tape;

    use super::*;

    #[test]
    fn a_replay_pauses_at_its_end_and_playing_again_restarts_it() {
        let seekable_run = SeekableRun::new(Course::Endless(7), Tape::parse("40 -").unwrap());
        let mut player = ReplayPlayer::new(seekable_run);
        let frame = Frame {
            now_ms: 0.0,
            ticks: 15,
            fraction: 0.0,
        };
        player.apply(ReplayAction::Faster);
        player.advance(frame);
        assert_eq!((player.tick(), player.is_paused), (30, false));
        player.advance(frame);
        assert_eq!((player.tick(), player.is_paused), (40, true));
        assert!(player.apply(ReplayAction::TogglePause));
        assert_eq!((player.tick(), player.is_paused), (0, false));
    }
}
