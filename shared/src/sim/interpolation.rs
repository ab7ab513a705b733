//! Where to draw something between two ticks. Nothing here affects a run.

use crate::level::TILE;

/// Whether one tick's move is too long to be anything but a respawn, a retry or a trip by pipe.
/// A spring throws the racer more than a tile in a tick; nothing moves that fast sideways.
pub const fn is_teleport(dx: i64, dy: i64) -> bool {
    dx.abs() > TILE || dy.abs() > 2 * TILE
}

/// The position `permille` thousandths of a tick after `from`, on the way to `to`. A teleport is
/// drawn at `to` throughout, so that nothing slides through the level.
pub const fn interpolate(from: (i64, i64), to: (i64, i64), permille: i64) -> (i64, i64) {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    if is_teleport(dx, dy) {
        to
    } else {
        (from.0 + dx * permille / 1000, from.1 + dy * permille / 1000)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{level::Catalog, run::Run, sim::EventKind};

    #[test]
    fn a_move_is_blended_and_a_teleport_is_not() {
        let at = |to| [0, 250, 1000].map(|permille| interpolate((0, 0), to, permille));
        assert_eq!(at((400, -800)), [(0, 0), (100, -200), (400, -800)]);
        assert_eq!(at((-5 * TILE, 0)), [(-5 * TILE, 0); 3]);
    }

    #[test]
    fn only_pipes_teleport_on_the_built_in_routes() {
        let mut teleports = 0;
        for entry in Catalog::built_in().entries() {
            let mut run = Run::race(entry.level.clone());
            for keys in entry.route.as_ref().unwrap().iter() {
                let (before, mut events) = (run.racer().body, Vec::new());
                run.step_with_events(keys, &mut events);
                let after = run.racer().body;
                if is_teleport(after.x - before.x, after.y - before.y) {
                    teleports += 1;
                    let by_pipe = events.iter().any(|event| event.kind == EventKind::LeftPipe);
                    assert!(by_pipe, "{} at tick {}", entry.id, run.tick());
                }
            }
        }
        assert!(teleports > 0);
    }
}
