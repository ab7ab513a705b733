//! How passive actors move: power-ups, projectiles and crumbling ledges.

use super::{Action, Actor, Kind, Surroundings};
use crate::{
    level::{PX, TILE},
    sim::feel::{LEDGE_GONE_TICKS, LEDGE_HOLDS_TICKS},
};

const RISE_TICKS: u16 = 8;
/// Nearly a racer's speed, so that a power-up costs a moment's wait and not a walk back.
const ITEM_SPEED: i64 = 7 * PX / 2;
const FIREBALL_SPEED: i64 = 10 * PX;

pub(super) fn item(item: &mut Actor, surroundings: &Surroundings) {
    if item.action == Action::Rising {
        // Under a ceiling it drops out of the bottom of its block instead.
        let roofed = surroundings
            .terrain
            .is_solid(item.home.x(), item.home.y() - TILE);
        item.body.y += if roofed { TILE } else { -TILE } / i64::from(RISE_TICKS);
        return item.after(RISE_TICKS, Action::Moving);
    }
    surroundings.walk(item, ITEM_SPEED);
    if item.kind == Kind::Comet && item.body.grounded {
        item.body.vy = -12 * PX;
    }
}

pub(super) fn fireball(fireball: &mut Actor, surroundings: &Surroundings) {
    if surroundings.push(fireball, FIREBALL_SPEED) || fireball.age >= 60 {
        fireball.begin(Action::Dying);
    } else if fireball.body.grounded {
        fireball.body.vy = -8 * PX;
    }
}

pub(super) fn bone(bone: &mut Actor) {
    bone.fly(PX / 3);
}

pub(super) fn wave(wave: &mut Actor, surroundings: &Surroundings) {
    if surroundings.push(wave, 5 * PX) || wave.age >= 80 {
        wave.begin(Action::Dying);
    }
}

/// It comes back, so that no level is left without a way on, but never around the racer.
pub(super) fn ledge(ledge: &mut Actor, surroundings: &Surroundings) {
    let clear = (surroundings.racer.x - ledge.body.x).abs() > TILE
        || (surroundings.racer.y - ledge.body.y).abs() > TILE;
    match ledge.action {
        Action::Tell => ledge.after(LEDGE_HOLDS_TICKS, Action::Hidden),
        _ if clear => ledge.after(LEDGE_GONE_TICKS, Action::Gone),
        _ => {}
    }
}
