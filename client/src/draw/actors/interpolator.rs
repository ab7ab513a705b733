//! Places a run's actors between one tick and the next, and draws them in order.

use super::sprites;
use crate::draw::drawer::SpriteDrawer;
use crate::draw::scene::{Scene, feet_of};
use crate::draw::view_rect::TILE;
use flagrush_shared::sim::{Action, Actor, Kind, is_teleport};

/// An actor as last seen, and how far it moved in each tick to get there.
struct TrackedActor {
    actor: Actor,
    step: (i64, i64),
}

#[derive(Default)]
pub struct ActorInterpolator {
    tick: u32,
    seen: Vec<TrackedActor>,
}

impl ActorInterpolator {
    pub fn draw(&mut self, drawer: &SpriteDrawer, scene: &Scene) {
        self.track_movement(scene);
        let span = drawer.view.span();
        let draw = |actor: &Actor, (dx, dy): (i64, i64)| {
            let to = actor.body.corner();
            let (x, y) = feet_of(scene.interpolate((to.0 - dx, to.1 - dy), to));
            let is_shown =
                !matches!(actor.action, Action::Hidden | Action::Gone) && actor.kind != Kind::Ledge;
            if is_shown && x > span.start - 48.0 && x < span.end + 48.0 {
                sprites::draw(drawer, actor, scene.run.tick(), x, y);
            }
        };
        let columns = drawer.view.strips(TILE);
        for sleeper in scene.run.sleepers(columns.start..columns.end + 1) {
            draw(&sleeper, (0, 0));
        }
        // Items at the back, then creatures, then projectiles.
        for plane in 0..3 {
            for TrackedActor { actor, step } in &self.seen {
                if plane == i32::from(!actor.kind.is_item()) + i32::from(actor.kind.is_projectile())
                {
                    draw(actor, *step);
                }
            }
        }
    }

    fn track_movement(&mut self, scene: &Scene) {
        let (tick, actors) = (scene.run.tick(), scene.run.actors());
        if tick == self.tick && actors.len() == self.seen.len() {
            return;
        }
        let ticks = i64::from(tick) - i64::from(self.tick);
        let mut seen = Vec::with_capacity(actors.len());
        for &actor in actors {
            let mut step = None;
            // Projectiles of a kind share a home, so the nearest is taken to be the same one.
            for TrackedActor { actor: old, .. } in &self.seen {
                if ticks > 0 && old.kind == actor.kind && old.home == actor.home {
                    let (dx, dy) = (
                        (actor.body.x - old.body.x) / ticks,
                        (actor.body.y - old.body.y) / ticks,
                    );
                    if !is_teleport(dx, dy)
                        && step.is_none_or(|(best, _): (i64, i64)| dx.abs() < best.abs())
                    {
                        step = Some((dx, dy));
                    }
                }
            }
            seen.push(TrackedActor {
                actor,
                step: step.unwrap_or_default(),
            });
        }
        (self.tick, self.seen) = (tick, seen);
    }
}
