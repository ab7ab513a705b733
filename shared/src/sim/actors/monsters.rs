//! How monsters behave. Each shows a `Tell` before it is dangerous.

use super::{Action, Actor, Kind, Surroundings};
use crate::level::{PX, TILE};

/// A bat reaches the racer's height after this long, and then climbs away.
const SWOOP_TICKS: i64 = 28;

/// Claws out of the ground (`Tell`), sways (`Idle`), then plods back and forth.
pub(super) fn shambler(shambler: &mut Actor, surroundings: &Surroundings) {
    match shambler.action {
        Action::Hidden if surroundings.racer_is_within(shambler, 10) => {
            shambler.facing = surroundings.toward_racer(shambler);
            shambler.begin(Action::Tell);
        }
        Action::Tell => shambler.after(28, Action::Idle),
        Action::Idle => {
            shambler.facing = surroundings.toward_racer(shambler);
            shambler.after(10, Action::Moving);
        }
        Action::Moving => {
            surroundings.patrol(shambler, PX);
            shambler.after(180, Action::Idle);
        }
        _ => {}
    }
}

pub(super) fn ghost(ghost: &mut Actor, surroundings: &Surroundings) {
    ghost.facing = surroundings.toward_racer(ghost);
    match ghost.action {
        Action::Idle if surroundings.racer_is_within(ghost, 9) => ghost.begin(Action::Tell),
        Action::Tell => ghost.after(22, Action::Moving),
        Action::Moving if !surroundings.racer_is_within(ghost, 11) => ghost.begin(Action::Idle),
        Action::Moving => {
            ghost.body.vx = (surroundings.racer.x - ghost.body.x).clamp(-3 * PX / 2, 3 * PX / 2);
            ghost.body.vy = (surroundings.racer.y - 4 * PX - ghost.body.y).clamp(-PX, PX);
            ghost.fly(0);
        }
        _ => {}
    }
}

/// Hangs (`Idle`), spreads its wings, dives (`Attack`), and flies off (`Moving`).
pub(super) fn bat(bat: &mut Actor, surroundings: &Surroundings) {
    match bat.action {
        Action::Idle if surroundings.racer_is_within(bat, 11) => {
            bat.facing = surroundings.toward_racer(bat);
            bat.begin(Action::Tell);
        }
        Action::Tell if bat.age >= 18 => {
            let drop = (surroundings.racer.y - 8 * PX - bat.body.y).clamp(0, 8 * TILE);
            (bat.body.vx, bat.body.vy) = (bat.facing.sign() * 3 * PX, 2 * drop / SWOOP_TICKS);
            bat.begin(Action::Attack);
        }
        Action::Attack => {
            // The dive flattens evenly, and is level on its last tick.
            bat.fly(-bat.body.vy / (SWOOP_TICKS + 1 - i64::from(bat.age)));
            bat.after(SWOOP_TICKS as u16, Action::Moving);
        }
        Action::Moving => bat.fly(-PX / 12),
        _ => {}
    }
}

/// Paces, raises a bone, and throws it. A blow drives it back and spoils the throw.
pub(super) fn skeleton(skeleton: &mut Actor, surroundings: &Surroundings) -> Option<Actor> {
    if skeleton.flinch_ticks > 0 {
        skeleton.facing = skeleton.facing.turned();
        let speed = if surroundings.is_at_edge(skeleton) {
            0
        } else {
            i64::from(skeleton.flinch_ticks)
        };
        surroundings.push(skeleton, speed * PX / 2);
        skeleton.facing = skeleton.facing.turned();
        skeleton.begin(Action::Idle);
        return None;
    }
    if skeleton.action == Action::Moving {
        surroundings.patrol(skeleton, PX);
    } else {
        skeleton.facing = surroundings.toward_racer(skeleton);
        surroundings.push(skeleton, 0);
    }
    match skeleton.action {
        Action::Idle if surroundings.racer_is_within(skeleton, 12) => {
            skeleton.after(16, Action::Tell)
        }
        Action::Tell if skeleton.age >= 22 => {
            skeleton.begin(Action::Attack);
            return Some(bone_from(skeleton, 3 * PX));
        }
        Action::Attack => skeleton.after(14, Action::Moving),
        Action::Moving => skeleton.after(36, Action::Idle),
        _ => {}
    }
    None
}

/// A bone lobbed the way that `thrower` faces. It is in the air for about 45 ticks.
pub(super) fn bone_from(thrower: &Actor, speed: i64) -> Actor {
    let hand = (thrower.body.x, thrower.body.y - TILE);
    let mut bone = Actor::thrown(Kind::Bone, hand, thrower.facing);
    (bone.body.vx, bone.body.vy) = (thrower.facing.sign() * speed, -7 * PX);
    bone
}
