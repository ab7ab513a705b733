//! Draws creatures, monsters, items and projectiles.

mod boss;
mod clips;
#[cfg(test)]
mod tests;

use super::art::{self, Sprite};
use super::pen::{FLASH, Flip, MIRROR, PLAIN, Pen, UPSIDE_DOWN};
use flagrush_shared::sim::{Action, Actor, Facing, Kind};

/// How long a blow shows white. It is one flash, never a flicker.
const FLASH_TICKS: u8 = 4;
/// How long before it is dropped a beaten thing starts to fade.
const FADE_TICKS: u16 = 8;
/// The heights of one bob, in art pixels.
const BOB: [u8; 8] = [0, 0, 1, 2, 3, 3, 2, 1];

/// Draws an actor that is in view and not hidden, standing on `(x, y)` in art pixels.
pub fn draw(pen: &Pen, actor: &Actor, tick: u32, x: f64, y: f64) {
    let since_blow = actor.kind.flinch_ticks() - actor.flinch_ticks;
    // A struck creature turns over instead; a flash as well would cost two more atlases.
    let flash = if since_blow < FLASH_TICKS && !actor.kind.can_be_stomped() {
        FLASH
    } else {
        PLAIN
    };
    let stand = Stand {
        pen,
        x,
        y,
        facing: actor.facing,
        flash,
    };
    let opacity = opacity(actor);
    if opacity < 1.0 {
        pen.opacity(opacity);
    }
    if actor.kind == Kind::Boss {
        boss::draw(&stand, actor, tick);
    } else if let Some((sprite, lift)) = clips::frame(actor, tick) {
        draw_frame(&stand, actor, tick, sprite, lift);
    }
    if opacity < 1.0 {
        pen.opacity(1.0);
    }
}

/// The frame that stands for a kind in the editor, at most 32 art pixels each way.
pub fn portrait(kind: Kind) -> Sprite {
    clips::first(kind).unwrap_or(art::KNELL_BELL)
}

/// Where an actor stands. Places are counted from its feet: forward, and up.
struct Stand<'a> {
    pen: &'a Pen<'a>,
    x: f64,
    y: f64,
    facing: Facing,
    flash: Flip,
}

impl Stand<'_> {
    fn flip(&self) -> Flip {
        match self.facing {
            Facing::Left => self.flash | MIRROR,
            Facing::Right => self.flash,
        }
    }

    fn put(&self, sprite: Sprite, forward: i32, up: i32) {
        self.put_turned(sprite, forward, up, PLAIN);
    }

    fn put_turned(&self, sprite: Sprite, forward: i32, up: i32, turn: Flip) {
        let x = self.x + f64::from(forward * self.facing.sign() as i32);
        self.pen
            .sprite(sprite, x, self.y - f64::from(up), self.flip() ^ turn);
    }

    /// Cuts off what is below the feet, which would otherwise hang out under a thin floor.
    fn put_sunk(&self, sprite: Sprite, depth: i32) {
        let ((width, height), (left, top)) = (sprite.size(), sprite.place());
        let shown = height - depth.max(0);
        self.pen.part(
            self.pen.sheets.atlas(self.flip()),
            [left, top, width, shown],
            self.x - f64::from(width / 2),
            self.y - f64::from(shown),
        );
    }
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
fn draw_frame(stand: &Stand, actor: &Actor, tick: u32, sprite: Sprite, lift: i32) {
    let age = i32::from(actor.age);
    let bob = |pace: u32| i32::from(BOB[(tick / pace) as usize % BOB.len()]);
    match (actor.kind, actor.action) {
        (kind, Action::Dying) if kind.can_be_stomped() => {
            stand.put_turned(sprite, 0, lift, UPSIDE_DOWN);
        }
        (Kind::Lurker, Action::Dying) => stand.put_sunk(sprite, age * 3 / 2 - 16),
        (Kind::Bat, Action::Dying) => stand.put(sprite, -age / 3, lift + age * (14 - age) / 12),
        (Kind::Ghost, Action::Dying) => stand.put(sprite, 0, lift + age / 3),
        (Kind::Shambler, Action::Tell) => {
            stand.put_sunk(sprite, 25 - age);
            stand.put(art::GRAVE_SOIL.frame(tick / 4), 0, -1);
        }
        (Kind::Ghost | Kind::Bat | Kind::Skeleton, Action::Tell) => {
            stand.put(sprite, age / 2 % 2, lift);
            // Over a bat's head there is often a ceiling.
            let up = match actor.kind {
                Kind::Bat => -16,
                _ => lift + sprite.size().1 - 2,
            };
            stand.put(art::ALARM, 0, up + age.min(3));
        }
        (Kind::Bat, Action::Idle) => {
            stand.put(art::BROLLY_THREAD, 1, 16);
            stand.put(sprite, 0, lift);
        }
        (Kind::Ghost, _) => stand.put(sprite, 0, lift + bob(9) - 1),
        (Kind::Flyer | Kind::Fireball, Action::Moving) => {
            stand.pen.glow(stand.x, stand.y - 4.0);
            stand.put(sprite, 0, lift);
        }
        (Kind::Shelled, Action::Sliding) => {
            stand.put(art::DUST.frame(tick / 2), -12, 0);
            stand.put(sprite, 0, lift);
        }
        (kind, Action::Moving) if kind.is_item() => {
            stand.put(sprite, 0, lift + bob(2));
            stand.put(art::SPARKLE.frame(tick / 5), -8, 10);
        }
        _ => stand.put(sprite, 0, lift),
    }
}
