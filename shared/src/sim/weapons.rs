//! Ranged attacks: the whip, fireballs and sliding shells.

use super::{Action, Activity, Actor, EventKind, Facing, Kind, Power, Racer, Rect, Tick, feel::*};
use crate::{
    keys::Keys,
    level::{Style, Tile},
};

impl Tick<'_> {
    pub(super) fn attack(&mut self) {
        if self.pressed.has(Keys::ATTACK) && self.sim.racer.activity == Activity::Free {
            match self.environment.style() {
                Style::Hunter => self.swing_whip(),
                Style::Classic => self.throw_fireball(),
            }
        }
        if let Some(whip) = self.sim.racer.whip_box() {
            if self.sim.racer.whip_ticks == LASH_TICKS + RECOVERY_TICKS {
                self.emit_at_racer(EventKind::Cracked);
            }
            self.snuff_candles(whip);
        }
    }

    fn swing_whip(&mut self) {
        if self.sim.racer.swing().is_none() {
            self.sim.racer.whip_ticks = Racer::SWING_TICKS;
            self.emit_at_racer(EventKind::Swung);
        }
    }

    fn throw_fireball(&mut self) {
        let Racer {
            power,
            body,
            facing,
            ..
        } = self.sim.racer;
        let flying = self
            .sim
            .actors
            .iter()
            .filter(|actor| actor.kind == Kind::Fireball);
        if power == Power::Ember && flying.count() < MOST_FIREBALLS {
            self.throw(Actor::thrown(Kind::Fireball, body.corner(), facing));
        }
    }

    fn snuff_candles(&mut self, whip: Rect) {
        self.for_tiles_in(whip, |tick, cell, tile| {
            if !matches!(tile, Tile::Candle | Tile::HealingCandle) {
                return;
            }
            let corner = (cell.x(), cell.y());
            tick.sim.changes.insert(cell);
            tick.emit(EventKind::CandleSnuffed, corner);
            let health = &mut tick.sim.racer.health;
            if tile == Tile::HealingCandle && *health < FULL_HEALTH {
                *health = (*health + CANDLE_HEALING).min(FULL_HEALTH);
                tick.emit(EventKind::Healed, corner);
            } else {
                tick.pay_coin(EventKind::CoinPaid, corner);
            }
        });
    }

    pub(super) fn strike_actors(&mut self) {
        if let Some(whip) = self.sim.racer.whip_box() {
            self.strike_all_in(whip, self.sim.racer.facing, None);
        }
        for index in 0..self.sim.actors.len() {
            let missile = &self.sim.actors[index];
            match (missile.kind, missile.action) {
                (Kind::Shelled, Action::Sliding) | (Kind::Fireball, Action::Moving) => {}
                _ => continue,
            }
            let kind = missile.kind;
            let hit = self.strike_all_in(missile.hit_box(), missile.facing, Some(index));
            if hit && kind == Kind::Fireball {
                self.sim.actors[index].begin(Action::Dying);
                self.emit(
                    EventKind::Fizzled(kind),
                    self.sim.actors[index].body.corner(),
                );
            }
        }
    }

    fn strike_all_in(&mut self, blow: Rect, toward: Facing, attacker: Option<usize>) -> bool {
        let mut hit = false;
        for index in (0..self.sim.actors.len()).filter(|&index| Some(index) != attacker) {
            let actor = &self.sim.actors[index];
            let breakable = actor.kind.is_foe() || actor.kind == Kind::Bone;
            if breakable && actor.is_present() && blow.overlaps(&actor.hit_box()) {
                self.strike(index, toward);
                hit = true;
            }
        }
        hit
    }

    /// A flinch outlasts the whip's lash, so one swing hurts a monster once.
    pub(super) fn strike(&mut self, index: usize, toward: Facing) {
        const { assert!(Kind::Skeleton.flinch_ticks() >= LASH_TICKS) };
        let actor = &mut self.sim.actors[index];
        if actor.flinch_ticks > 0 {
            return;
        }
        actor.take_blow(toward);
        let actor = *actor;
        self.emit(EventKind::Struck(actor.kind), actor.body.corner());
        if actor.health == 0 && actor.kind.is_foe() {
            self.reward(&actor, 0);
        }
    }
}
