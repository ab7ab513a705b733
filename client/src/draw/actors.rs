//! Which sprite shows each creature, monster, item and projectile.

use super::art::{self, Sprite};
use super::pen::{MIRROR, PLAIN, Pen};
use flagrush_shared::sim::{Actor, Facing, Kind};

/// Draws an actor that is in view and not hidden, standing on `(x, y)` in art pixels.
pub fn draw(pen: &Pen, actor: &Actor, _tick: u32, x: f64, y: f64) {
    let flip = if actor.facing == Facing::Left {
        MIRROR
    } else {
        PLAIN
    };
    pen.sprite(portrait(actor.kind), x, y, flip);
}

/// The frame that stands for a kind in the editor, at most 32 art pixels each way.
pub fn portrait(_kind: Kind) -> Sprite {
    art::BONES
}
