//! Which sprite shows each action of each kind, and how its frames are timed.

use crate::draw::art::{self, Sprite};
use flagrush_shared::sim::{Action, Actor, Kind, PX};

#[derive(Clone, Copy)]
pub enum Timing {
    /// Round and round, so many ticks a frame. It follows the run's tick and not the actor's age,
    /// so creatures that woke at different times keep in step.
    Loop(u8),
    /// From the start of the action, so many ticks a frame, and then the last frame stays.
    Once(u8),
    /// The first frame, but for a glimpse of the second now and then.
    Blink,
    /// Three frames: rising, at the top, and falling.
    Leap,
}

/// Kind, action, frames, timing, and the lift in art pixels that lays the body over its hit box.
type Clip = (Kind, Action, Sprite, Timing, i8);

/// A kind's first clip is also its portrait. The boss is made of parts, and a ledge is terrain.
pub static CLIPS: &[Clip] = {
    use {Action::*, Kind::*, Timing::*};
    &[
        (Walker, Moving, art::GRUB_CRAWL, Loop(7), 0),
        (Walker, Squashed, art::GRUB_FLAT, Once(1), 0),
        (Walker, Dying, art::GRUB_OUT, Once(1), 0),
        (Shelled, Moving, art::SNAIL_CRAWL, Loop(8), 0),
        (Shelled, Shell, art::SNAIL_SHELL, Blink, 0),
        (Shelled, Sliding, art::SNAIL_SPIN, Loop(2), 0),
        (Shelled, Squashed, art::SNAIL_FLAT, Once(1), 0),
        (Shelled, Dying, art::SNAIL_SHELL, Once(1), 0),
        (Hopper, Idle, art::FROG_SIT, Loop(12), 0),
        (Hopper, Tell, art::FROG_CROUCH, Once(4), 0),
        (Hopper, Moving, art::FROG_LEAP, Leap, -5),
        (Hopper, Squashed, art::FROG_FLAT, Once(1), 0),
        (Hopper, Dying, art::FROG_OUT, Once(1), 0),
        (Flyer, Moving, art::MOTH_FLAP, Loop(4), -2),
        (Flyer, Squashed, art::MOTH_FLAT, Once(1), 2),
        (Flyer, Dying, art::MOTH_OUT, Once(1), 0),
        (Lurker, Attack, art::EEL_SNAP, Loop(8), -1),
        (Lurker, Tell, art::EEL_SWAY, Loop(6), -1),
        (Lurker, Moving, art::EEL_SWAY, Loop(6), -1),
        (Lurker, Dying, art::EEL_OUT, Once(1), 0),
        (Shambler, Moving, art::ROOTROT_WALK, Loop(9), 0),
        (Shambler, Tell, art::ROOTROT_SWAY, Loop(5), 0),
        (Shambler, Idle, art::ROOTROT_SWAY, Loop(5), 0),
        (Shambler, Dying, art::ROOTROT_FALL, Once(6), 0),
        (Ghost, Moving, art::FOXFIRE_HUNT, Loop(7), -4),
        (Ghost, Idle, art::FOXFIRE_DOZE, Loop(36), -4),
        (Ghost, Tell, art::FOXFIRE_HUNT, Once(6), -4),
        (Ghost, Dying, art::FOXFIRE_FADE, Once(9), -4),
        (Bat, Moving, art::BROLLY_FLAP, Loop(4), -3),
        (Bat, Idle, art::BROLLY_HANG, Blink, -1),
        (Bat, Tell, art::BROLLY_OPEN, Loop(4), -3),
        (Bat, Attack, art::BROLLY_OPEN, Once(3), -3),
        (Bat, Dying, art::BROLLY_BROKEN, Once(1), -3),
        (Skeleton, Idle, art::SEXTON_STAND, Loop(14), 0),
        (Skeleton, Moving, art::SEXTON_WALK, Loop(7), 0),
        (Skeleton, Tell, art::SEXTON_AIM, Once(12), 0),
        (Skeleton, Attack, art::SEXTON_THROW, Once(8), 0),
        (Skeleton, Dying, art::SEXTON_FALL, Once(6), 0),
        (Growth, Moving, art::HONEY, Loop(6), 0),
        (Ember, Moving, art::CHILLI, Loop(6), 0),
        (Comet, Moving, art::COMET, Loop(4), 0),
        (Life, Moving, art::WINGED_HEART, Loop(8), 0),
        (Fireball, Moving, art::FIREBALL, Loop(3), 1),
        (Fireball, Dying, art::BLAST, Once(2), -4),
        (Bone, Moving, art::BONE_SPIN, Loop(4), -2),
        (Bone, Dying, art::DUST, Once(2), 0),
        (Wave, Moving, art::SHOCK_WAVE, Loop(3), 0),
        (Wave, Dying, art::SHOCK_WAVE, Loop(3), 0),
    ]
};

/// The frame that shows an actor on this tick of the run, and its lift in art pixels.
pub fn frame(actor: &Actor, tick: u32) -> Option<(Sprite, i32)> {
    let (action, age) = match actor.action {
        Action::Rising => (Action::Moving, 0),
        // A blow that it survives looks like the start of one that it does not.
        _ if actor.flinch_ticks > 0 && actor.health > 0 => (Action::Dying, 0),
        action => (action, u32::from(actor.age)),
    };
    let &(_, _, sprite, timing, lift) = CLIPS
        .iter()
        .find(|clip| clip.0 == actor.kind && clip.1 == action)?;
    let number = match timing {
        Timing::Loop(pace) => tick / u32::from(pace),
        Timing::Once(pace) => (age / u32::from(pace)).min(sprite.frames() - 1),
        Timing::Blink => u32::from(tick % 100 >= 84),
        Timing::Leap => u32::from(actor.body.vy > -5 * PX) + u32::from(actor.body.vy > 2 * PX),
    };
    Some((sprite.frame(number), lift.into()))
}

pub fn first(kind: Kind) -> Option<Sprite> {
    CLIPS.iter().find(|clip| clip.0 == kind).map(|clip| clip.2)
}
