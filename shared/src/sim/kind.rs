//! The kinds of actor, and the facts about each.

use serde::{Deserialize, Serialize};

use crate::level::Tile;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    // Creatures.
    Walker,
    Shelled,
    Hopper,
    Flyer,
    Lurker,
    // Monsters.
    Shambler,
    Ghost,
    Bat,
    Skeleton,
    Boss,
    // Items.
    Growth,
    Ember,
    Comet,
    Life,
    // Projectiles.
    Fireball,
    Bone,
    /// The boss's shock wave along the floor.
    Wave,
    /// A crumbling ledge that has been trodden on. It shakes (`Tell`), and is then away (`Hidden`).
    Ledge,
}

impl Kind {
    /// The creature or monster that starts on a tile.
    pub const fn starting_on(tile: Tile) -> Option<Kind> {
        Some(match tile {
            Tile::Walker => Kind::Walker,
            Tile::Shelled => Kind::Shelled,
            Tile::Hopper => Kind::Hopper,
            Tile::Flyer => Kind::Flyer,
            Tile::Lurker => Kind::Lurker,
            Tile::Shambler => Kind::Shambler,
            Tile::Ghost => Kind::Ghost,
            Tile::Bat => Kind::Bat,
            Tile::Skeleton => Kind::Skeleton,
            Tile::Boss => Kind::Boss,
            _ => return None,
        })
    }

    pub const fn can_be_stomped(self) -> bool {
        matches!(
            self,
            Kind::Walker | Kind::Shelled | Kind::Hopper | Kind::Flyer
        )
    }

    pub const fn is_monster(self) -> bool {
        matches!(
            self,
            Kind::Shambler | Kind::Ghost | Kind::Bat | Kind::Skeleton | Kind::Boss
        )
    }

    /// A creature or a monster.
    pub const fn is_foe(self) -> bool {
        self.can_be_stomped() || self.is_monster() || matches!(self, Kind::Lurker)
    }

    pub const fn is_item(self) -> bool {
        matches!(self, Kind::Growth | Kind::Ember | Kind::Comet | Kind::Life)
    }

    pub const fn is_projectile(self) -> bool {
        matches!(self, Kind::Fireball | Kind::Bone | Kind::Wave)
    }

    /// The blows that it takes to beat.
    pub const fn full_health(self) -> u8 {
        match self {
            Kind::Boss => 10,
            Kind::Skeleton => 3,
            _ => 1,
        }
    }

    /// The hit box's width and height in px. A dangerous thing's sprite is larger than this.
    pub const fn size_px(self) -> (i64, i64) {
        match self {
            Kind::Walker | Kind::Shelled | Kind::Hopper | Kind::Flyer => (22, 22),
            Kind::Lurker => (20, 34),
            Kind::Shambler | Kind::Skeleton => (18, 40),
            Kind::Ghost => (20, 28),
            Kind::Bat => (20, 20),
            Kind::Boss => (44, 68),
            Kind::Bone => (14, 14),
            Kind::Wave => (18, 20),
            Kind::Fireball => (24, 24),
            Kind::Growth | Kind::Ember | Kind::Comet | Kind::Life | Kind::Ledge => (32, 32),
        }
    }

    /// How long after a blow it cannot be struck again.
    pub const fn flinch_ticks(self) -> u8 {
        match self {
            Kind::Boss => 30,
            _ => 16,
        }
    }

    /// How long its `Dying` or `Squashed` lasts.
    pub const fn dying_ticks(self) -> u16 {
        match self {
            Kind::Boss => 90,
            Kind::Fireball | Kind::Bone | Kind::Wave => 8,
            _ => 30,
        }
    }
}
