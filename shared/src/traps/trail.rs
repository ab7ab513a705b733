//! The line that a racer ran, for builders to aim at.

use serde::{Deserialize, Serialize};

use crate::{
    level::{PX, TILE},
    run::Run,
};

pub const MAX_TRAIL_POINTS: usize = 400;
/// A point is kept once the racer is this far from the last, in px.
const SPACING_PX: u16 = 20;

/// The racer's middle, in px.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trail {
    pub points: Vec<(i16, i16)>,
}

impl Trail {
    pub fn record(&mut self, run: &Run) {
        let body = &run.racer().body;
        let middle = |corner: i64| ((corner + TILE / 2) / PX) as i16;
        let (x, y) = (middle(body.x), middle(body.y));
        let is_far = |last: &(i16, i16)| last.0.abs_diff(x) + last.1.abs_diff(y) >= SPACING_PX;
        if self.points.len() < MAX_TRAIL_POINTS && self.points.last().is_none_or(is_far) {
            self.points.push((x, y));
        }
    }
}
