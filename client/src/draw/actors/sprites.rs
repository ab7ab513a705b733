//! Draws one actor: its clip's frame, and the movement or light that goes with it.

use super::drawer::ActorDrawer;
use super::{boss, clips};
use crate::draw::art::{self, Sprite};
use crate::draw::drawer::SpriteDrawer;
use crate::draw::paint::{FLASH, PLAIN, UPSIDE_DOWN};
use flagrush_shared::sim::{Action, Actor, Kind};

/// How long a blow shows white. It is one flash, never a flicker.
const FLASH_TICKS: u8 = 4;
/// How long before it is dropped a beaten thing starts to fade.
const FADE_TICKS: u16 = 8;
/// The heights of one bob, in art pixels.
const BOB: [u8; 8] = [0, 0, 1, 2, 3, 3, 2, 1];

/// Draws an actor that is in view and not hidden, standing on `(x, y)` in art pixels.
pub fn draw(sprites: &SpriteDrawer, actor: &Actor, tick: u32, x: f64, y: f64) {
    let since_blow = actor.kind.flinch_ticks() - actor.flinch_ticks;
    // A struck creature turns over instead; a flash as well would cost two more atlases.
    let flash = if since_blow < FLASH_TICKS && !actor.kind.can_be_stomped() {
        FLASH
    } else {
        PLAIN
    };
    let drawer = ActorDrawer {
        sprites,
        x,
        y,
        facing: actor.facing,
        flash,
    };
    let opacity = opacity(actor);
    if opacity < 1.0 {
        sprites.opacity(opacity);
    }
    if actor.kind == Kind::Boss {
        boss::draw(&drawer, actor, tick);
    } else if let Some((sprite, lift)) = clips::frame(actor, tick) {
        draw_frame(&drawer, actor, tick, sprite, lift);
    }
    if opacity < 1.0 {
        sprites.opacity(1.0);
    }
}

/// The frame that stands for a kind in the editor, at most 32 art pixels each way.
pub fn portrait(kind: Kind) -> Sprite {
    clips::first(kind).unwrap_or(art::KNELL_BELL)
}

fn opacity(actor: &Actor) -> f64 {
    match (actor.kind, actor.action) {
        (kind, Action::Squashed | Action::Dying) => {
            f64::from(kind.dying_ticks().saturating_sub(actor.age)) / f64::from(FADE_TICKS)
        }
        // A ghost is faint for as long as it is harmless.
        (Kind::Ghost, Action::Idle) => 0.55,
        (Kind::Ghost, Action::Tell) => 0.55 + f64::from(actor.age) / 48.0,
        _ => 1.0,
    }
}

/// Draws a clip's frame, with whatever movement or light goes with it.
fn draw_frame(drawer: &ActorDrawer, actor: &Actor, tick: u32, sprite: Sprite, lift: i32) {
    let age = i32::from(actor.age);
    let bob = |pace: u32| i32::from(BOB[(tick / pace) as usize % BOB.len()]);
    match (actor.kind, actor.action) {
        (kind, Action::Dying) if kind.can_be_stomped() => {
            drawer.put_turned(sprite, 0, lift, UPSIDE_DOWN);
        }
        (Kind::Lurker, Action::Dying) => drawer.put_sunk(sprite, age * 3 / 2 - 16),
        (Kind::Bat, Action::Dying) => drawer.put(sprite, -age / 3, lift + age * (14 - age) / 12),
        (Kind::Ghost, Action::Dying) => drawer.put(sprite, 0, lift + age / 3),
        (Kind::Shambler, Action::Tell) => {
            drawer.put_sunk(sprite, 25 - age);
            drawer.put(art::GRAVE_SOIL.frame(tick / 4), 0, -1);
        }
        (Kind::Ghost | Kind::Bat | Kind::Skeleton, Action::Tell) => {
            drawer.put(sprite, age / 2 % 2, lift);
            // Over a bat's head there is often a ceiling.
            let up = match actor.kind {
                Kind::Bat => -16,
                _ => lift + sprite.size().1 - 2,
            };
            drawer.put(art::ALARM, 0, up + age.min(3));
        }
        (Kind::Bat, Action::Idle) => {
            drawer.put(art::BROLLY_THREAD, 1, 16);
            drawer.put(sprite, 0, lift);
        }
        (Kind::Ghost, _) => drawer.put(sprite, 0, lift + bob(9) - 1),
        (Kind::Flyer | Kind::Fireball, Action::Moving) => {
            drawer.sprites.glow(drawer.x, drawer.y - 4.0);
            drawer.put(sprite, 0, lift);
        }
        (Kind::Shelled, Action::Sliding) => {
            drawer.put(art::DUST.frame(tick / 2), -12, 0);
            drawer.put(sprite, 0, lift);
        }
        (kind, Action::Moving) if kind.is_item() => {
            drawer.put(sprite, 0, lift + bob(2));
            drawer.put(art::SPARKLE.frame(tick / 5), -8, 10);
        }
        _ => drawer.put(sprite, 0, lift),
    }
}
