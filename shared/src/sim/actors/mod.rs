//! Everything that moves besides the racer: waking it, moving it and dropping it.

mod actor;
mod boss;
mod creatures;
mod items;
mod monsters;

use super::{
    Body, EventKind, Facing, Kind, Tick,
    body::Footprint,
    feel::{DROP_COLUMNS, WAKE_COLUMNS},
};
use crate::{
    course::Terrain,
    level::{MAX_CROWD, PX, ROWS, TILE, Tile, column_at},
};

pub use actor::{Action, Actor};
pub use boss::BossMove;

/// The most that can be awake at once: the thickest crowd that a level may have, twice over.
pub const MAX_ACTORS: usize = 2 * MAX_CROWD;

/// What an actor can see while it decides what to do.
struct Surroundings<'a> {
    terrain: Terrain<'a>,
    racer: Body,
}

impl Surroundings<'_> {
    fn toward_racer(&self, actor: &Actor) -> Facing {
        Facing::along(self.racer.x - actor.body.x)
    }

    fn racer_is_within(&self, actor: &Actor, columns: i64) -> bool {
        (self.racer.x - actor.body.x).abs() <= columns * TILE
    }

    /// Moves an actor the way that it faces, under gravity. Gives whether a wall stopped it.
    fn push(&self, actor: &mut Actor, speed: i64) -> bool {
        actor.body.vx = actor.facing.sign() * speed;
        let contact = actor.body.advance(&self.terrain, Footprint::Narrow);
        let middle = self
            .terrain
            .cell_at(actor.body.x + TILE / 2, actor.body.y + TILE / 2);
        if self.terrain.area.tile(middle.column, middle.row) == Tile::Lava {
            actor.begin(Action::Dying);
        }
        contact.wall
    }

    /// The same, turning at a wall.
    fn walk(&self, actor: &mut Actor, speed: i64) {
        if self.push(actor, speed) {
            actor.facing = actor.facing.turned();
        }
    }

    fn is_at_edge(&self, actor: &Actor) -> bool {
        let ahead = actor.body.x + TILE / 2 + actor.facing.sign() * 10 * PX;
        actor.body.grounded && !self.terrain.is_solid(ahead, actor.body.y + TILE)
    }

    /// Walks, turning at a wall or a drop.
    fn patrol(&self, actor: &mut Actor, speed: i64) {
        if self.is_at_edge(actor) {
            actor.facing = actor.facing.turned();
        }
        self.walk(actor, speed);
    }
}

impl Actor {
    /// One tick of its own behaviour. Gives whatever it throws.
    fn act(&mut self, surroundings: &Surroundings) -> Option<Actor> {
        self.age = self.age.saturating_add(1);
        self.flinch_ticks = self.flinch_ticks.saturating_sub(1);
        if matches!(self.action, Action::Squashed | Action::Dying | Action::Gone) {
            self.fade(surroundings);
            return None;
        }
        match self.kind {
            Kind::Walker => creatures::walker(self, surroundings),
            Kind::Shelled => creatures::shelled(self, surroundings),
            Kind::Hopper => creatures::hopper(self, surroundings),
            Kind::Flyer => creatures::flyer(self, surroundings),
            Kind::Lurker => creatures::lurker(self, surroundings),
            Kind::Shambler => monsters::shambler(self, surroundings),
            Kind::Ghost => monsters::ghost(self, surroundings),
            Kind::Bat => monsters::bat(self, surroundings),
            Kind::Skeleton => return monsters::skeleton(self, surroundings),
            Kind::Boss => return boss::boss(self, surroundings),
            Kind::Growth | Kind::Ember | Kind::Comet | Kind::Life => {
                items::item(self, surroundings)
            }
            Kind::Fireball => items::fireball(self, surroundings),
            Kind::Bone => items::bone(self),
            Kind::Wave => items::wave(self, surroundings),
            Kind::Ledge => items::ledge(self, surroundings),
        }
        None
    }

    fn fade(&mut self, surroundings: &Surroundings) {
        if self.action == Action::Dying && self.kind.can_be_stomped() {
            self.fly(PX / 2);
        } else if matches!(self.kind, Kind::Boss | Kind::Skeleton) {
            self.body.advance(&surroundings.terrain, Footprint::Narrow);
        }
        self.after(self.kind.dying_ticks(), Action::Gone);
    }

    /// Moves without friction, and through walls.
    fn fly(&mut self, gravity: i64) {
        self.body.vy += gravity;
        self.body.x += self.body.vx;
        self.body.y += self.body.vy;
    }
}

impl Tick<'_> {
    /// Looks only at columns that have just come into range, so sleepers cost nothing.
    pub(super) fn wake_creatures(&mut self) {
        if self
            .environment
            .level
            .is_some_and(|level| !level.has_creatures)
        {
            return;
        }
        let here = column_at(self.sim.racer.body.x);
        if self.sim.asleep_from < here - DROP_COLUMNS {
            self.skip_sleepers_to(here - DROP_COLUMNS);
        }
        while self.sim.asleep_from <= here + WAKE_COLUMNS {
            let column = self.sim.asleep_from;
            self.sim.asleep_from += 1;
            for row in 0..ROWS as i32 {
                let tile = self.terrain().tile(column, row);
                if let Some(actor) =
                    Actor::starting_on(tile, self.environment.area.cell(column, row))
                {
                    self.spawn(actor);
                }
            }
        }
    }

    /// Passes over those that a pipe or a respawn has left far behind, except the boss.
    fn skip_sleepers_to(&mut self, column: i32) {
        let skipped = std::mem::replace(&mut self.sim.asleep_from, column)..column;
        if let Some(boss) = self.environment.level.and_then(|level| level.boss)
            && boss.area == self.sim.racer.area
            && skipped.contains(&boss.column)
            && !self.sim.changes.contains(boss)
        {
            self.spawn(Actor::new(Kind::Boss, boss));
        }
    }

    /// After the racer is moved elsewhere, whatever is unbeaten starts again from its own cell.
    pub(super) fn put_creatures_to_sleep(&mut self) {
        for ledge in self
            .sim
            .actors
            .drain(..)
            .filter(|actor| actor.kind == Kind::Ledge)
        {
            self.sim.changes.remove(ledge.home);
        }
        self.sim.asleep_from = 0;
    }

    /// There is always room for the boss, which holds the gate.
    pub(super) fn spawn(&mut self, actor: Actor) {
        if self.sim.actors.len() < MAX_ACTORS || actor.kind == Kind::Boss {
            self.sim.actors.push(actor);
        }
    }

    pub(super) fn throw(&mut self, projectile: Actor) {
        self.spawn(projectile);
        self.emit(EventKind::Thrown(projectile.kind), projectile.body.corner());
    }

    pub(super) fn move_actors(&mut self) {
        for index in 0..self.sim.actors.len() {
            let surroundings = Surroundings {
                terrain: Terrain {
                    area: self.environment.area,
                    changes: &self.sim.changes,
                    wall_column: self.wall_column,
                },
                racer: self.sim.racer.body,
            };
            let actor = &mut self.sim.actors[index];
            let was = actor.action;
            let thrown = actor.act(&surroundings);
            if actor.kind == Kind::Boss && actor.is_present() && has_left_level(actor) {
                actor.begin(Action::Gone);
            }
            if actor.action != was {
                let actor = *actor;
                self.emit_new_action(&actor);
            }
            if let Some(projectile) = thrown {
                self.throw(projectile);
            }
        }
        let racer = self.sim.racer.body;
        self.sim.actors.retain(|actor| {
            let stays = matches!(actor.kind, Kind::Boss | Kind::Ledge);
            actor.action != Action::Gone
                && (stays || is_near(actor, &racer) && !has_left_level(actor))
        });
        creatures::separate_walkers(&mut self.sim.actors);
    }

    fn emit_new_action(&mut self, actor: &Actor) {
        let corner = actor.body.corner();
        match (actor.kind, actor.action) {
            (Kind::Ledge, Action::Hidden) => {
                self.sim.changes.insert(actor.home);
                self.emit(EventKind::LedgeFell, corner);
            }
            (Kind::Ledge, Action::Gone) => self.sim.changes.remove(actor.home),
            // A boss lured into a pit or lava is beaten too, or its gate would never open.
            (Kind::Boss, Action::Gone) => _ = self.reward(actor, 0),
            (kind, Action::Tell) => self.emit(EventKind::Tell(kind), corner),
            (kind, Action::Dying) => self.emit(EventKind::Fizzled(kind), corner),
            _ => {}
        }
    }
}

fn is_near(actor: &Actor, racer: &Body) -> bool {
    (actor.body.x - racer.x).abs() <= i64::from(DROP_COLUMNS) * TILE
}

fn has_left_level(actor: &Actor) -> bool {
    !(-8 * TILE..ROWS as i64 * TILE).contains(&actor.body.y)
}
