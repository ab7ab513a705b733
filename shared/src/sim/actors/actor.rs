//! One moving thing other than the racer.

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::{
    level::{Cell, PX, TILE, Tile},
    sim::{Body, Facing, Rect},
};

/// What an actor is doing. Each kind uses only some of these.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// In its pipe or its grave: not drawn, and not there to touch.
    Hidden,
    /// An item on its way out of a block.
    Rising,
    Idle,
    Moving,
    /// Telegraphing what it is about to do.
    Tell,
    Attack,
    /// A shell at rest.
    Shell,
    /// A kicked shell.
    Sliding,
    /// Beaten by a stomp.
    Squashed,
    /// Beaten any other way, or a projectile bursting.
    Dying,
    /// To be dropped on the next tick, and not drawn.
    Gone,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actor {
    pub kind: Kind,
    pub body: Body,
    pub facing: Facing,
    pub action: Action,
    /// Ticks since the action began.
    pub age: u16,
    pub health: u8,
    /// Ticks left of showing a blow that it took.
    pub flinch_ticks: u8,
    /// How many attacks it has finished. The boss takes its moves in turn by this.
    pub attacks: u8,
    /// The cell that it came from, which tells it from every other actor but projectiles.
    pub home: Cell,
}

impl Actor {
    /// The creature that starts on `tile`, as it looks while asleep.
    pub fn starting_on(tile: Tile, cell: Cell) -> Option<Actor> {
        Kind::starting_on(tile).map(|kind| Actor::new(kind, cell))
    }

    pub fn new(kind: Kind, home: Cell) -> Actor {
        let action = match kind {
            Kind::Lurker | Kind::Shambler => Action::Hidden,
            Kind::Hopper | Kind::Ghost | Kind::Bat | Kind::Skeleton | Kind::Boss => Action::Idle,
            Kind::Ledge => Action::Tell,
            _ => Action::Moving,
        };
        // A lurker lives in the middle of a pipe, which is two tiles wide.
        let inset = if kind == Kind::Lurker { TILE / 2 } else { 0 };
        Actor {
            kind,
            body: Body::at((home.x() + inset, home.y())),
            facing: Facing::Left,
            action,
            age: 0,
            health: kind.full_health(),
            flinch_ticks: 0,
            attacks: 0,
            home,
        }
    }

    pub(in crate::sim) fn rising(item: Kind, block: Cell, facing: Facing) -> Actor {
        Actor {
            action: Action::Rising,
            facing,
            ..Actor::new(item, block)
        }
    }

    pub(in crate::sim) fn thrown(kind: Kind, corner: (i64, i64), facing: Facing) -> Actor {
        let nowhere = Cell {
            area: 0,
            column: -1,
            row: -1,
        };
        Actor {
            body: Body::at(corner),
            facing,
            ..Actor::new(kind, nowhere)
        }
    }

    #[inline]
    pub fn hit_box(&self) -> Rect {
        let (width_px, height_px) = self.kind.size_px();
        Rect::standing(self.body.corner(), width_px, height_px)
    }

    /// Whether it is there to be touched or struck.
    pub fn is_present(&self) -> bool {
        use Action::*;
        !matches!(self.action, Hidden | Rising | Squashed | Dying | Gone)
    }

    /// Whether touching it hurts.
    pub fn is_harmful(&self) -> bool {
        self.is_present()
            && match self.kind {
                Kind::Boss | Kind::Bone | Kind::Wave => true,
                Kind::Shambler | Kind::Ghost | Kind::Bat if self.action == Action::Tell => false,
                Kind::Ghost | Kind::Bat if self.action == Action::Idle => false,
                kind => kind.is_foe() && self.flinch_ticks == 0 && self.action != Action::Shell,
            }
    }

    pub(in crate::sim) fn begin(&mut self, action: Action) {
        (self.action, self.age) = (action, 0);
    }

    /// Begins `next` once the present action has lasted `ticks`.
    pub(super) fn after(&mut self, ticks: u16, next: Action) {
        if self.age >= ticks {
            self.begin(next);
        }
    }

    pub(in crate::sim) fn take_blow(&mut self, toward: Facing) {
        self.health = self.health.saturating_sub(1);
        self.flinch_ticks = self.kind.flinch_ticks();
        if self.kind != Kind::Boss {
            self.facing = toward.turned();
        }
        if self.health == 0 {
            // Creatures are knocked off the screen; monsters crumble where they stand.
            let flung = i64::from(self.kind.can_be_stomped());
            (self.body.vx, self.body.vy) = (flung * toward.sign() * 2 * PX, flung * -7 * PX);
            self.begin(Action::Dying);
        }
    }
}
