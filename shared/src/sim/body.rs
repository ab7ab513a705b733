//! A 32×32 box that moves among solid tiles. The racer and walking creatures all use it.

use serde::{Deserialize, Serialize};

use super::feel::{GRAVITY, LONGEST_MOVE};
use crate::{
    course::Terrain,
    level::{Cell, PX, TILE},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    Left,
    Right,
}

impl Facing {
    pub const fn sign(self) -> i64 {
        match self {
            Facing::Left => -1,
            Facing::Right => 1,
        }
    }

    pub const fn turned(self) -> Facing {
        Facing::along(-self.sign())
    }

    /// The way that a sideways distance points; right if there is none.
    pub const fn along(distance: i64) -> Facing {
        if distance < 0 {
            Facing::Left
        } else {
            Facing::Right
        }
    }
}

/// A hit box.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    /// `width_px` by `height_px`, standing in the middle of the box whose corner is given.
    pub const fn standing((x, y): (i64, i64), width_px: i64, height_px: i64) -> Rect {
        Rect {
            left: x + (TILE - width_px * PX) / 2,
            top: y + TILE - height_px * PX,
            right: x + (TILE + width_px * PX) / 2,
            bottom: y + TILE,
        }
    }

    pub const fn overlaps(&self, other: &Rect) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

/// `x` and `y` are the top left corner. A sprite stands on the middle of the bottom edge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub x: i64,
    pub y: i64,
    pub vx: i64,
    pub vy: i64,
    pub grounded: bool,
}

/// Which points of the box meet floors and ceilings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Footprint {
    Narrow,
    /// The corners too, for a racer to whom clipping one would be a crash.
    Wide,
}

impl Footprint {
    pub const fn feet(self) -> [i64; 2] {
        match self {
            Footprint::Narrow => [8 * PX, 24 * PX],
            Footprint::Wide => [0, TILE],
        }
    }
}

/// What a move ran into, besides the floor.
#[derive(Default)]
pub(super) struct Collisions {
    pub ceiling: Option<Cell>,
    pub wall: bool,
}

/// Division rounds toward zero, as the rules ask.
const fn friction(speed: i64) -> i64 {
    speed * 9 / 10
}

impl Body {
    pub const fn at((x, y): (i64, i64)) -> Body {
        Body {
            x,
            y,
            vx: 0,
            vy: 0,
            grounded: false,
        }
    }

    pub const fn corner(&self) -> (i64, i64) {
        (self.x, self.y)
    }

    /// Applies gravity, moves, applies friction, and collides.
    #[inline]
    pub(super) fn advance(&mut self, terrain: &Terrain, footprint: Footprint) -> Collisions {
        self.vy += GRAVITY;
        let (mut dx, mut dy) = (self.vx, self.vy);
        (self.vx, self.vy, self.grounded) = (friction(dx), friction(dy), false);
        let mut contact = Collisions::default();
        loop {
            let (old_x, old_y) = self.corner();
            let part = |left: i64| left.clamp(-LONGEST_MOVE, LONGEST_MOVE);
            (self.x, self.y) = (old_x + part(dx), old_y + part(dy));
            (dx, dy) = (dx - part(dx), dy - part(dy));
            // Vertical first: gravity sinks the box into the floor every tick, and the sideways
            // test would take the floor for a wall.
            if self.vy >= 0 {
                self.land(terrain, footprint, old_y);
            } else {
                contact.ceiling = self.bump(terrain, footprint, old_y);
            }
            contact.wall |= self.stop_at_wall(terrain, old_x);
            (dx, dy) = (dx * i64::from(self.vx != 0), dy * i64::from(self.vy != 0));
            if (dx, dy) == (0, 0) {
                return contact;
            }
        }
    }

    /// Only an open top, met from above, is a floor. Otherwise a clipped corner would lift the
    /// box onto blocks and up overhanging walls.
    #[inline]
    fn land(&mut self, terrain: &Terrain, footprint: Footprint, old_y: i64) {
        let top = (self.y + TILE).div_euclid(TILE) * TILE;
        let on_open_top = |foot: i64| {
            terrain.is_solid(self.x + foot, top) && !terrain.is_solid(self.x + foot, top - TILE)
        };
        if old_y + TILE <= top && footprint.feet().into_iter().any(on_open_top) {
            (self.y, self.vy, self.grounded) = (top - TILE, 0, true);
        }
    }

    fn bump(&mut self, terrain: &Terrain, footprint: Footprint, old_y: i64) -> Option<Cell> {
        let bottom = (self.y + TILE).div_euclid(TILE) * TILE;
        let heads: &[i64] = match footprint {
            Footprint::Wide if old_y >= bottom => &[TILE / 2, TILE, 0],
            _ => &[TILE / 2],
        };
        let head = heads
            .iter()
            .find(|&head| terrain.is_solid(self.x + head, self.y))?;
        let cell = terrain.cell_at(self.x + head, self.y);
        (self.y, self.vy) = (bottom, 0);
        Some(cell)
    }

    #[inline]
    fn stop_at_wall(&mut self, terrain: &Terrain, old_x: i64) -> bool {
        let edge = if self.vx > 0 { self.x + TILE } else { self.x };
        let blocked = self.vx != 0
            && (terrain.is_solid(edge, self.y) || terrain.is_solid(edge, self.y + TILE - PX));
        if blocked {
            (self.x, self.vx) = (old_x, 0);
        }
        blocked
    }
}
