//! The bubble, which carries a racer through everything to a place that party rules have chosen.

use super::{Activity, Body, EventKind, Facing, Racer, Tick, feel::HELP_GRACE_TICKS};
use crate::level::{Cell, TILE};

/// It floats this far above its landing place, until its last ticks.
const FLOAT_HEIGHT: i64 = 5 * TILE / 2;
const SINKING_TICKS: i64 = 24;

impl Racer {
    pub(crate) fn enter_bubble(&mut self, landing: Cell, ticks: u16) {
        self.body = Body::at(self.body.corner());
        (self.facing, self.whip_ticks) = (Facing::Right, 0);
        self.activity = Activity::Bubbled {
            ticks_left: ticks,
            column: landing.column as i16,
            row: landing.row as i8,
        };
    }
}

impl Tick<'_> {
    pub(super) fn float(&mut self, ticks_left: u16, column: i16, row: i8) {
        let (racer, left) = (&mut self.sim.racer, i64::from(ticks_left));
        let (x, y) = (i64::from(column) * TILE, i64::from(row) * TILE);
        racer.body.x += (x - racer.body.x) / left;
        racer.body.y += if left > SINKING_TICKS {
            ((y - FLOAT_HEIGHT).max(0) - racer.body.y) / 16
        } else {
            (y - racer.body.y) / left
        };
        racer.activity = Activity::Bubbled {
            ticks_left: ticks_left - 1,
            column,
            row,
        };
        if ticks_left == 1 {
            (racer.activity, racer.grace_ticks) = (Activity::Free, HELP_GRACE_TICKS);
            self.emit_at_racer(EventKind::BubblePopped);
        }
    }
}
