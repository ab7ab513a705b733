//! Places a run's actors between one tick and the next, and draws them in order.

use super::actors;
use super::pen::Pen;
use super::scene::{Scene, feet_of, is_leap};
use super::window::{TILE, art_pixels};
use flagrush_shared::sim::{Action, Actor, Kind};

/// An actor as last seen, and how far it moved in each tick to get there.
struct Sighting {
    actor: Actor,
    step: (i64, i64),
}

#[derive(Default)]
pub struct Cast {
    tick: u32,
    seen: Vec<Sighting>,
}

impl Cast {
    pub fn draw(&mut self, pen: &Pen, scene: &Scene) {
        self.catch_up(scene);
        let span = pen.window.span();
        let draw = |actor: &Actor, (dx, dy): (i64, i64)| {
            let (x, y) = feet_of(actor.body.corner());
            let is_shown =
                !matches!(actor.action, Action::Hidden | Action::Gone) && actor.kind != Kind::Ledge;
            if is_shown && x > span.start - 48.0 && x < span.end + 48.0 {
                actors::draw(
                    pen,
                    actor,
                    scene.run.tick(),
                    x - art_pixels(dx) * scene.lag(),
                    y - art_pixels(dy) * scene.lag(),
                );
            }
        };
        let columns = pen.window.strips(TILE);
        for sleeper in scene.run.sleepers(columns.start..columns.end + 1) {
            draw(&sleeper, (0, 0));
        }
        // Items at the back, then creatures, then projectiles.
        for plane in 0..3 {
            for Sighting { actor, step } in &self.seen {
                if plane == i32::from(!actor.kind.is_item()) + i32::from(actor.kind.is_projectile())
                {
                    draw(actor, *step);
                }
            }
        }
    }

    fn catch_up(&mut self, scene: &Scene) {
        let (tick, actors) = (scene.run.tick(), scene.run.actors());
        if tick == self.tick && actors.len() == self.seen.len() {
            return;
        }
        let ticks = i64::from(tick) - i64::from(self.tick);
        let mut seen = Vec::with_capacity(actors.len());
        for &actor in actors {
            let mut step = None;
            // Projectiles of a kind share a home, so the nearest is taken to be the same one.
            for Sighting { actor: old, .. } in &self.seen {
                if ticks > 0 && old.kind == actor.kind && old.home == actor.home {
                    let (dx, dy) = (
                        (actor.body.x - old.body.x) / ticks,
                        (actor.body.y - old.body.y) / ticks,
                    );
                    if !is_leap(dx, dy)
                        && step.is_none_or(|(best, _): (i64, i64)| dx.abs() < best.abs())
                    {
                        step = Some((dx, dy));
                    }
                }
            }
            seen.push(Sighting {
                actor,
                step: step.unwrap_or_default(),
            });
        }
        (self.tick, self.seen) = (tick, seen);
    }
}
