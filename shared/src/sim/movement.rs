//! Running, jumping, and the places along the way: checkpoints and the flagpole.

use super::{
    Activity, Cause, Drive, Ending, EventKind, Facing, Racer, Sim, Tick, body::Stance, feel::*,
};
use crate::{
    keys::Keys,
    level::{PX, TILE},
};

/// Slower than this, a racer is leaning on a wall and not hitting it.
const AUDIBLE_SPEED: i64 = 2 * PX;

impl Sim {
    pub fn acceleration(&self, drive: Drive) -> i64 {
        let mut hundredths = ACCELERATION;
        if drive == Drive::KeysAndCoins {
            hundredths += COIN_ACCELERATION * i64::from(self.coins.min(MOST_BOOSTING_COINS));
        }
        if self.racer.comet_ticks > 0 {
            hundredths += COMET_ACCELERATION;
        }
        PX * hundredths / 100
    }
}

impl Tick<'_> {
    pub(super) fn move_racer(&mut self) {
        let keys = self.keys_that_count();
        let acceleration = self.sim.acceleration(self.setting.drive);
        let racer = &mut self.sim.racer;
        if let Drive::Pace(pace) = self.setting.drive {
            racer.body.vx = pace;
        } else if keys.direction() != 0 {
            racer.body.vx += keys.direction() * acceleration;
            // A swing goes the way that it began.
            if racer.swing().is_none() {
                racer.facing = Facing::along(keys.direction());
            }
        }
        if keys.has(Keys::JUMP) && racer.body.grounded {
            racer.body.vy -= JUMP_SPEED;
            self.emit_at_racer(EventKind::Jumped);
        }

        let mut body = self.sim.racer.body;
        let contact = body.advance(&self.terrain(), self.stance());
        self.sim.racer.body = body;
        if body.grounded {
            self.sim.racer.chain = 0;
            if !self.before.grounded {
                self.emit_at_racer(EventKind::Landed);
            }
            self.tread();
        }
        if let Some(cell) = contact.ceiling {
            self.bump(cell);
        }
        if contact.wall && self.setting.is_endless() {
            self.die(Cause::Crashed);
        } else if contact.wall && self.before.vx.abs() >= AUDIBLE_SPEED {
            self.emit_at_racer(EventKind::HitWall);
        }
    }

    pub(super) fn stance(&self) -> Stance {
        if self.setting.is_endless() {
            Stance::Wide
        } else {
            Stance::Narrow
        }
    }

    fn keys_that_count(&mut self) -> Keys {
        let activity = &mut self.sim.racer.activity;
        match *activity {
            Activity::Staggered { ticks } if ticks < STAGGER_TICKS => {
                *activity = Activity::Staggered { ticks: ticks + 1 };
                Keys::NONE
            }
            _ => {
                *activity = Activity::Free;
                self.keys
            }
        }
    }

    pub(super) fn cross_pole(&mut self) -> Option<Ending> {
        let finish_x = self.setting.level?.finish_x();
        let racer = &self.sim.racer;
        if racer.area != 0 || racer.body.x < finish_x {
            return None;
        }
        let (needed, moved) = (finish_x - self.before.x, racer.body.x - self.before.x);
        self.emit_at_racer(EventKind::Finished);
        Some(Ending::Finished { needed, moved })
    }

    /// A pipe can carry the racer past several at once.
    pub(super) fn pass_checkpoints(&mut self) {
        let Some(level) = self.setting.level.filter(|_| self.sim.racer.area == 0) else {
            return;
        };
        while let Some(next) = level
            .checkpoints
            .get(usize::from(self.sim.checkpoints_taken))
            && self.sim.racer.body.x + TILE / 2 >= next.x()
        {
            self.emit(
                EventKind::Checkpoint(self.sim.checkpoints_taken),
                (next.x(), next.y()),
            );
            self.sim.checkpoints_taken += 1;
        }
    }

    /// Only a race gets this far: the other modes end or restart on a death.
    pub(super) fn wait_to_respawn(&mut self, waited: u8) {
        if let Activity::Dead { ticks, .. } = &mut self.sim.racer.activity {
            *ticks += 1;
        }
        let Some(level) = self.setting.level.filter(|_| waited + 1 >= RESPAWN_TICKS) else {
            return;
        };
        let taken = &level.checkpoints[..usize::from(self.sim.checkpoints_taken)];
        self.sim.racer = Racer::at(
            taken
                .last()
                .map_or(level.start, |cell| (cell.x(), cell.y())),
        );
        if level.has_creatures {
            self.sim.racer.grace_ticks = RESPAWN_TICKS;
        }
        self.put_creatures_to_sleep();
        self.emit_at_racer(EventKind::Respawned);
    }
}
