//! Saving, restoring and comparing the state of a run.

use std::hash::Hasher;

use fnv::FnvHasher;

use super::{Run, Snapshot};
use crate::{
    codec,
    course::Course,
    sim::{Activity, Kind, Racer},
};

impl Snapshot {
    pub fn tick(&self) -> u32 {
        self.tick
    }
}

impl Run {
    pub fn snapshot(&self) -> Snapshot {
        self.state.clone()
    }

    /// Gives none if the snapshot names a level, area or checkpoint that the course lacks.
    pub fn restore(course: Course, snapshot: Snapshot) -> Option<Run> {
        if !matches!(course, Course::Endless(_)) {
            let level = course.levels().get(usize::from(snapshot.stage))?;
            level.areas.get(usize::from(snapshot.sim.racer.area))?;
            level
                .checkpoints
                .get(..usize::from(snapshot.sim.checkpoints_taken))?;
        }
        Some(Run::resume(course, snapshot))
    }

    /// A run that begins with the racer's corner at `x`, `y` in `area`, with any checkpoints
    /// behind it taken. It is for trying a level out: no keys reproduce it, so it proves nothing.
    pub fn starting_at(course: Course, area: u8, x: i64, y: i64) -> Run {
        let mut run = Run::new(course);
        let areas = run.level().map_or(1, |level| level.areas.len());
        let area = area.min(areas as u8 - 1);
        run.state.sim.racer = Racer {
            area,
            ..Racer::at((x, y))
        };
        run.slide_window();
        run
    }

    /// A hash of the whole state, the same on every machine.
    pub fn checksum(&self) -> u32 {
        let mut hasher = FnvHasher::default();
        hasher.write(&codec::encode(&self.state));
        let hash = hasher.finish();
        (hash >> 32) as u32 ^ hash as u32
    }

    /// A coarse hash of what a racer can do next, apart from their position, speed and coins.
    /// It leaves out where creatures are, or no two runs would be alike.
    pub fn likeness(&self) -> u64 {
        let (sim, racer) = (&self.state.sim, self.racer());
        let (activity, ticks) = match racer.activity {
            Activity::Free => (0, 0),
            Activity::Staggered { ticks } => (1, ticks),
            Activity::Entering { ticks } => (2, ticks),
            Activity::Emerging { ticks } => (3, ticks),
            Activity::Dead { ticks, .. } => (4, ticks),
        };
        let mut hash = u64::from_le_bytes([
            self.state.stage,
            racer.area | activity << 4,
            ticks,
            racer.power as u8 | racer.health << 2,
            u8::from(racer.comet_ticks > 0) | u8::from(racer.grace_ticks > 0) << 1,
            racer.whip_ticks,
            0,
            0,
        ]);
        for actor in &sim.actors {
            let detail = match actor.kind {
                Kind::Boss => [
                    actor.health,
                    actor.attacks,
                    actor.action as u8,
                    actor.flinch_ticks / 8,
                ],
                Kind::Skeleton => [actor.health, 0, 0, 0],
                kind if kind.is_item() => [kind as u8, (actor.age / 8) as u8, 0, 1],
                _ => continue,
            };
            let stirred = hash.rotate_left(23).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            hash = stirred ^ u64::from(u32::from_le_bytes(detail));
        }
        hash
    }
}
