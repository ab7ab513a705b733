//! Running, jumping, and the places along the way: checkpoints and the flagpole.

use super::{
    Activity, Cause, EventKind, Facing, Propulsion, Racer, Sim, Tick, TickOutcome, body::Footprint,
    feel::*,
};
use crate::{
    keys::Keys,
    level::{PX, TILE},
};

/// Slower than this, a racer is leaning on a wall and not hitting it.
const AUDIBLE_SPEED: i64 = 2 * PX;

impl Sim {
    pub fn acceleration(&self, propulsion: Propulsion) -> i64 {
        let mut hundredths = ACCELERATION;
        if propulsion == Propulsion::KeysAndCoins {
            hundredths += COIN_ACCELERATION * i64::from(self.coins.min(MOST_BOOSTING_COINS));
        }
        if self.racer.comet_ticks > 0 {
            hundredths += COMET_ACCELERATION;
        }
        PX * hundredths * self.racer.speed_percent() / (100 * 100)
    }
}

impl Tick<'_> {
    pub(super) fn move_racer(&mut self) {
        let keys = self.effective_keys();
        let acceleration = self.sim.acceleration(self.environment.propulsion);
        let racer = &mut self.sim.racer;
        if let Propulsion::Auto(pace) = self.environment.propulsion {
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
        } else if racer.has_air_jump && keys.has(Keys::JUMP) && self.pressed.has(Keys::JUMP) {
            (racer.body.vy, racer.has_air_jump) = (-JUMP_SPEED, false);
            self.emit_at_racer(EventKind::AirJumped);
        }

        let mut body = self.sim.racer.body;
        let contact = body.advance(&self.terrain(), self.footprint());
        self.sim.racer.body = body;
        if body.grounded {
            (self.sim.racer.chain, self.sim.racer.has_air_jump) = (0, false);
            if !self.before.grounded {
                self.emit_at_racer(EventKind::Landed);
            }
            self.step_on_tiles();
        }
        if let Some(cell) = contact.ceiling {
            self.bump(cell);
        }
        if contact.wall && self.environment.is_endless() {
            self.die(Cause::Crashed);
        } else if contact.wall && self.before.vx.abs() >= AUDIBLE_SPEED {
            self.emit_at_racer(EventKind::HitWall);
        }
    }

    pub(super) fn footprint(&self) -> Footprint {
        if self.environment.is_endless() {
            Footprint::Wide
        } else {
            Footprint::Narrow
        }
    }

    fn effective_keys(&mut self) -> Keys {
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

    pub(super) fn cross_pole(&mut self) -> Option<TickOutcome> {
        let finish_x = self.environment.level?.finish_x();
        let racer = &self.sim.racer;
        if racer.area != 0 || racer.body.x < finish_x {
            return None;
        }
        let (needed, moved) = (finish_x - self.before.x, racer.body.x - self.before.x);
        self.emit_at_racer(EventKind::Finished);
        Some(TickOutcome::Finished { needed, moved })
    }

    /// A pipe can carry the racer past several at once.
    pub(super) fn pass_checkpoints(&mut self) {
        let Some(level) = self.environment.level.filter(|_| self.sim.racer.area == 0) else {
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
        let Some(level) = self
            .environment
            .level
            .filter(|_| waited + 1 >= RESPAWN_TICKS)
        else {
            return;
        };
        let taken = &level.checkpoints[..usize::from(self.sim.checkpoints_taken)];
        let safe_spot = self.environment.safe_respawn;
        let spot = safe_spot.or(taken.last().copied());
        self.sim.racer = Racer {
            area: spot.map_or(0, |cell| cell.area),
            ..Racer::at(spot.map_or(level.start, |cell| (cell.x(), cell.y())))
        };
        if level.has_creatures {
            self.sim.racer.grace_ticks = safe_spot.map_or(RESPAWN_TICKS, |_| HELP_GRACE_TICKS);
        }
        self.put_creatures_to_sleep();
        self.emit_at_racer(EventKind::Respawned);
    }
}
