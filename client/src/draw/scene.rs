//! What a screen asks the stage to show.

use super::window::{TILE, art_pixels};
use flagrush_shared::level;
use flagrush_shared::run::Run;

/// One frame of a run. Positions are the top left corners of boxes, in the simulation's units.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub now_ms: f64,
    /// The run that the camera follows, and whose blocks and creatures are shown.
    pub run: &'a Run,
    /// Where its racer was a tick ago.
    pub before: (i64, i64),
    /// How far this frame is from that tick to the present one, from 0 to 1.
    pub fraction: f32,
    /// Added to the drawn position, to ease a correction in.
    pub nudge: (i64, i64),
    pub look: u8,
    /// Shown over the racer, unless empty.
    pub name: &'a str,
    pub emote: Option<u8>,
    /// The time since the flagpole was reached.
    pub finish_ms: Option<f64>,
    pub rivals: &'a [Rival<'a>],
    /// Where to mark the best distance on an endless course.
    pub best_x: Option<i64>,
    pub reduced_motion: bool,
}

/// Another racer, or a ghost. In a crowd, those earlier in the list are the ones shown.
#[derive(Clone, Copy)]
pub struct Rival<'a> {
    pub run: &'a Run,
    pub x: i64,
    pub y: i64,
    pub look: u8,
    pub name: &'a str,
    pub emote: Option<u8>,
    pub ghost: bool,
    pub bot: bool,
    pub finish_ms: Option<f64>,
}

impl<'a> Scene<'a> {
    pub fn new(run: &'a Run, now_ms: f64) -> Self {
        Self {
            now_ms,
            run,
            before: run.racer().body.corner(),
            fraction: 1.0,
            nudge: (0, 0),
            look: 0,
            name: "",
            emote: None,
            finish_ms: None,
            rivals: &[],
            best_x: None,
            reduced_motion: false,
        }
    }

    /// How much of the last tick's movement is still to be shown. A run that has stopped has none.
    pub(super) fn lag(&self) -> f64 {
        let has_stopped = self.run.is_over() || self.run.interlude().is_some();
        if has_stopped {
            0.0
        } else {
            1.0 - f64::from(self.fraction)
        }
    }

    /// Where the racer's feet are drawn, in art pixels.
    pub(super) fn feet(&self) -> (f64, f64) {
        let (x, y) = self.run.racer().body.corner();
        let (dx, dy) = (x - self.before.0, y - self.before.1);
        let lag = if is_leap(dx, dy) { 0.0 } else { self.lag() };
        let (x, y) = feet_of((x + self.nudge.0, y + self.nudge.1));
        (x - art_pixels(dx) * lag, y - art_pixels(dy) * lag)
    }
}

impl<'a> Rival<'a> {
    pub fn new(run: &'a Run) -> Self {
        let (x, y) = run.racer().body.corner();
        Self {
            run,
            x,
            y,
            look: 0,
            name: "",
            emote: None,
            ghost: false,
            bot: false,
            finish_ms: None,
        }
    }
}

/// Whether a tick's move is too long to be anything but a respawn or a trip by pipe.
pub fn is_leap(dx: i64, dy: i64) -> bool {
    dx.abs() > level::TILE || dy.abs() > 2 * level::TILE
}

/// The middle of the bottom edge of a box, in art pixels.
pub fn feet_of((x, y): (i64, i64)) -> (f64, f64) {
    (
        art_pixels(x) + f64::from(TILE / 2),
        art_pixels(y) + f64::from(TILE),
    )
}
