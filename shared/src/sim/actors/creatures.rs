//! How creatures behave.

use super::{Action, Actor, Kind, Surroundings};
use crate::{
    level::{PX, TILE},
    sim::Facing,
};

const WALKING_SPEED: i64 = PX;
/// Faster than any racer, who would otherwise run into their own kick.
const SLIDING_SPEED: i64 = 10 * PX;
const HOP: (i64, i64) = (2 * PX, 19 * PX);
/// A flyer's bob takes this long, and goes 24 px above and below its cell.
const BOB_TICKS: u16 = 128;
/// How far down its pipe a lurker hides, and how long it takes to come out or go back.
const LURKER_DEPTH: i64 = 48 * PX;
const LURKER_CLIMB_TICKS: u16 = 24;

pub(super) fn walker(walker: &mut Actor, surroundings: &Surroundings) {
    surroundings.walk(walker, WALKING_SPEED);
}

pub(super) fn shelled(shelled: &mut Actor, surroundings: &Surroundings) {
    match shelled.action {
        Action::Shell => surroundings.walk(shelled, 0),
        Action::Sliding => surroundings.walk(shelled, SLIDING_SPEED),
        _ => surroundings.patrol(shelled, WALKING_SPEED),
    }
}

/// Sits, crouches, and hops at the racer once they are near.
pub(super) fn hopper(hopper: &mut Actor, surroundings: &Surroundings) {
    let airborne = hopper.action == Action::Moving;
    surroundings.walk(hopper, if airborne { HOP.0 } else { 0 });
    match hopper.action {
        Action::Idle if surroundings.racer_is_within(hopper, 12) => {
            hopper.facing = surroundings.toward_racer(hopper);
            hopper.after(20, Action::Tell);
        }
        Action::Tell if hopper.age >= 14 => {
            hopper.body.vy = -HOP.1;
            hopper.begin(Action::Moving);
        }
        Action::Moving if hopper.body.grounded => hopper.begin(Action::Idle),
        _ => {}
    }
}

pub(super) fn flyer(flyer: &mut Actor, surroundings: &Surroundings) {
    flyer.age %= BOB_TICKS;
    flyer.facing = surroundings.toward_racer(flyer);
    // Two arches of a parabola make a smooth wave without trigonometry.
    let half = i64::from(BOB_TICKS / 2);
    let (arch, along) = (i64::from(flyer.age) / half, i64::from(flyer.age) % half);
    let height = 24 * PX * 4 * along * (half - along) / (half * half);
    let y = flyer.home.y() + if arch == 0 { -height } else { height };
    (flyer.body.y, flyer.body.vy) = (y, y - flyer.body.y);
}

/// Climbs out (`Tell`), snaps (`Attack`) and sinks (`Moving`), but never from under the racer.
pub(super) fn lurker(lurker: &mut Actor, surroundings: &Surroundings) {
    match lurker.action {
        Action::Hidden if !surroundings.racer_is_within(lurker, 2) => {
            lurker.after(60, Action::Tell)
        }
        Action::Tell => lurker.after(LURKER_CLIMB_TICKS, Action::Attack),
        Action::Attack => lurker.after(48, Action::Moving),
        Action::Moving => lurker.after(LURKER_CLIMB_TICKS, Action::Hidden),
        _ => {}
    }
    let climbed = LURKER_DEPTH * i64::from(lurker.age) / i64::from(LURKER_CLIMB_TICKS);
    lurker.body.y = lurker.home.y()
        + match lurker.action {
            Action::Tell => LURKER_DEPTH - climbed,
            Action::Attack => 0,
            Action::Moving => climbed,
            _ => LURKER_DEPTH,
        };
}

/// Points walkers away from any creature that they touch. Turning them round instead would leave
/// two that overlap flipping on the spot for ever.
pub(super) fn separate_walkers(actors: &mut [Actor]) {
    let on_foot = |actor: &Actor| {
        matches!(actor.kind, Kind::Walker | Kind::Shelled | Kind::Hopper)
            && actor.is_present()
            && actor.action != Action::Sliding
    };
    let mut rest = actors;
    while let Some((one, others)) = rest.split_first_mut() {
        if on_foot(one) {
            for other in &mut *others {
                let (dx, dy) = (other.body.x - one.body.x, other.body.y - one.body.y);
                if dx.abs() < TILE - 4 * PX && dy.abs() < TILE / 2 && on_foot(other) {
                    other.facing = Facing::along(dx);
                    one.facing = other.facing.turned();
                }
            }
        }
        rest = others;
    }
}
