//! What happens when the racer and an actor touch: stomps, kicks, pickups and hits.

use super::{
    Action, Activity, Actor, Cause, EventKind, Facing, Kind, Power, SpareLife, Tick, feel::*,
};
use crate::{
    keys::Keys,
    level::{PX, Style, TILE},
};

impl Tick<'_> {
    pub(super) fn touch_actors(&mut self) {
        let reach = self.sim.racer.reach_box();
        let mut hit_from = None;
        let mut stomped = false;
        for index in 0..self.sim.actors.len() {
            let actor = &self.sim.actors[index];
            if !reach.overlaps(&actor.hit_box()) || !actor.is_present() {
                continue;
            }
            let actor = *actor;
            if actor.kind.is_item() {
                self.take(index);
            } else if self.sim.racer.comet_ticks > 0 && actor.kind.is_foe() {
                self.strike(index, self.sim.racer.facing);
            } else if self.comes_down_on(&actor) {
                self.stomp(index);
                stomped = true;
            } else if actor.kind.can_be_stomped() && self.sim.racer.rebound_ticks > 0 {
                continue;
            } else if actor.action == Action::Shell {
                self.kick(index);
            } else if actor.is_harmful() && self.sim.racer.hurt_box().overlaps(&actor.hit_box()) {
                hit_from = Some(actor);
            }
        }
        // Settled after the loop, so that each of two creatures sees the same falling racer.
        if stomped {
            self.bounce();
        }
        if let Some(actor) = hit_from.filter(|actor| !(stomped && actor.kind.can_be_stomped())) {
            self.hurt_racer(actor.body.x);
        }
    }

    /// Judged from where the feet were before the move, so the falling speed does not matter.
    fn comes_down_on(&self, actor: &Actor) -> bool {
        let risen = (-actor.body.vy).max(0);
        let falling = self.sim.racer.body.y + risen > self.before.y && !self.before.grounded;
        let was_above = self.before.y + TILE <= actor.hit_box().top + risen + STOMP_FORGIVENESS;
        actor.kind.can_be_stomped() && falling && was_above && self.sim.racer.rebound_ticks == 0
    }

    fn stomp(&mut self, index: usize) {
        let actor = self.sim.actors[index];
        self.emit(EventKind::Stomped, actor.body.corner());
        if actor.action == Action::Shell {
            return self.kick(index);
        }
        let leaves_shell = actor.kind == Kind::Shelled && !self.environment.is_endless();
        self.sim.actors[index].begin(if leaves_shell {
            Action::Shell
        } else {
            Action::Squashed
        });
        if self.reward(&actor, self.sim.racer.chain) {
            self.sim.racer.chain = self.sim.racer.chain.saturating_add(1);
        }
    }

    fn bounce(&mut self) {
        let racer = &mut self.sim.racer;
        let speed = if self.keys.has(Keys::JUMP) {
            HIGH_BOUNCE_SPEED
        } else {
            BOUNCE_SPEED
        };
        (racer.body.vy, racer.body.grounded) = (-speed, false);
        racer.rebound_ticks = REBOUND_TICKS;
    }

    fn kick(&mut self, index: usize) {
        let shell = &mut self.sim.actors[index];
        shell.facing = Facing::along(shell.body.x - self.sim.racer.body.x);
        shell.begin(Action::Sliding);
        let corner = shell.body.corner();
        self.sim.racer.rebound_ticks = REBOUND_TICKS;
        self.emit(EventKind::ShellKicked, corner);
    }

    /// Pays for a creature the first time that it is beaten, and never again, so that nothing can
    /// be farmed. Gives whether it paid.
    pub(super) fn reward(&mut self, actor: &Actor, chain: u8) -> bool {
        let (kind, corner) = (actor.kind, actor.body.corner());
        if !self.sim.changes.insert(actor.home) {
            return false;
        }
        let points = match kind {
            Kind::Boss => BOSS_POINTS,
            _ => CHAIN_POINTS[usize::from(chain).min(CHAIN_POINTS.len() - 1)],
        };
        self.sim.points += points;
        self.emit(EventKind::Beaten { kind, points }, corner);
        // Coins are speed, which is what makes fighting worth its while in a race.
        if kind.is_monster() {
            self.pay_coin(EventKind::CoinPaid, corner);
        }
        true
    }

    fn take(&mut self, index: usize) {
        let item = &mut self.sim.actors[index];
        item.begin(Action::Gone);
        let racer = &mut self.sim.racer;
        match item.kind {
            Kind::Growth => racer.power = racer.power.max(Power::Big),
            Kind::Ember => racer.power = Power::Ember,
            Kind::Comet => racer.comet_ticks = COMET_TICKS,
            _ => self.sim.spare_life = SpareLife::Taken,
        }
        self.sim.points += POWER_UP_POINTS;
        let kind = item.kind;
        self.emit_at_racer(EventKind::ItemTaken(kind));
    }

    /// A hit from something at `from_x`. Grace is never renewed while it lasts, so it always ends.
    pub(super) fn hurt_racer(&mut self, from_x: i64) {
        let racer = &mut self.sim.racer;
        if racer.grace_ticks > 0 || racer.comet_ticks > 0 || racer.is_dead() {
            return;
        }
        match (self.environment.style(), racer.power) {
            (Style::Hunter, _) => {
                racer.health -= 1;
                if racer.health == 0 {
                    return self.die(Cause::Hit);
                }
                racer.facing = Facing::along(from_x - racer.body.x + racer.facing.sign() * PX);
                racer.body.vx = -racer.facing.sign() * KNOCK_BACK.0;
                (racer.body.vy, racer.body.grounded) = (-KNOCK_BACK.1, false);
                racer.activity = Activity::Staggered { ticks: 0 };
                (racer.grace_ticks, racer.whip_ticks) = (HUNTER_GRACE_TICKS, 0);
            }
            (Style::Classic, Power::Small) => return self.die(Cause::Hit),
            (Style::Classic, power) => {
                racer.power = if power == Power::Ember {
                    Power::Big
                } else {
                    Power::Small
                };
                racer.grace_ticks = GRACE_TICKS;
            }
        }
        self.emit_at_racer(EventKind::Hurt);
    }

    pub(super) fn die(&mut self, cause: Cause) {
        let racer = &mut self.sim.racer;
        if !racer.is_dead() {
            (racer.activity, racer.whip_ticks) = (Activity::Dead { ticks: 0, cause }, 0);
            self.emit_at_racer(EventKind::Died(cause));
        }
    }
}
