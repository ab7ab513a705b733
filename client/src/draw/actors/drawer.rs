//! Draws sprites relative to an actor, mirrored to face as it does.

use crate::draw::art::Sprite;
use crate::draw::drawer::SpriteDrawer;
use crate::draw::paint::{Flip, MIRROR, PLAIN};
use flagrush_shared::sim::Facing;

/// Where an actor stands. Places are counted from its feet: forward, and up.
pub struct ActorDrawer<'a> {
    pub sprites: &'a SpriteDrawer<'a>,
    pub x: f64,
    pub y: f64,
    pub facing: Facing,
    pub flash: Flip,
}

impl ActorDrawer<'_> {
    fn flip(&self) -> Flip {
        match self.facing {
            Facing::Left => self.flash | MIRROR,
            Facing::Right => self.flash,
        }
    }

    pub fn put(&self, sprite: Sprite, forward: i32, up: i32) {
        self.put_turned(sprite, forward, up, PLAIN);
    }

    pub fn put_turned(&self, sprite: Sprite, forward: i32, up: i32, turn: Flip) {
        let x = self.x + f64::from(forward * self.facing.sign() as i32);
        self.sprites
            .sprite(sprite, x, self.y - f64::from(up), self.flip() ^ turn);
    }

    /// Cuts off what is below the feet, which would otherwise hang out under a thin floor.
    pub fn put_sunk(&self, sprite: Sprite, depth: i32) {
        let ((width, height), (left, top)) = (sprite.size(), sprite.atlas_position());
        let shown = height - depth.max(0);
        self.sprites.part(
            self.sprites.cache.atlas(self.flip()),
            [left, top, width, shown],
            self.x - f64::from(width / 2),
            self.y - f64::from(shown),
        );
    }
}
