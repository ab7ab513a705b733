//! Who fell for whose piece in one race.

use std::collections::BTreeMap;

use crate::{
    protocol::{Catch, SeatId, ServerMessage, TrapView},
    room::{Timeline, limits::MAX_TRAILS, output::PendingBatch},
    traps::{CatchWatcher, MAX_SCORING_CATCHES, Trail, TrapCourse},
};

pub struct CatchLog {
    course: TrapCourse,
    /// Each piece's builder, and its catches in this race.
    pieces: Vec<(SeatId, u16)>,
    racers: BTreeMap<SeatId, (CatchWatcher, Trail)>,
    /// As builder and victim. A rival counts once, however often they are caught.
    pub scoring: Vec<(SeatId, SeatId)>,
}

impl CatchLog {
    pub fn new(course: TrapCourse, view: &TrapView) -> CatchLog {
        CatchLog {
            course,
            pieces: view.pieces.iter().map(|it| (it.builder, 0)).collect(),
            racers: BTreeMap::new(),
            scoring: Vec::new(),
        }
    }

    /// Call it after each of a racer's ticks.
    pub fn observe(&mut self, timeline: &Timeline, batch: &mut PendingBatch) {
        let victim = timeline.seat();
        let (watcher, trail) = self.racers.entry(victim).or_default();
        trail.record(timeline.run());
        let Some(piece) = watcher.observe(&self.course, timeline.run()) else {
            return;
        };
        let (builder, catches) = &mut self.pieces[piece];
        *catches = catches.saturating_add(1);
        let scored = self.scoring.iter().filter(|it| it.0 == *builder).count();
        let scores = *builder != victim
            && scored < MAX_SCORING_CATCHES
            && !self.scoring.contains(&(*builder, victim));
        self.scoring.extend(scores.then_some((*builder, victim)));
        let piece = piece as u8;
        batch.push(ServerMessage::Catch(Catch {
            piece,
            victim,
            scores,
        }));
    }

    pub fn tallies(&self) -> impl Iterator<Item = u16> + '_ {
        self.pieces.iter().map(|piece| piece.1)
    }

    pub fn take_trails(&mut self) -> Vec<(SeatId, Trail)> {
        let racers = std::mem::take(&mut self.racers).into_iter();
        let trails = racers.map(|(seat, (_, trail))| (seat, trail));
        trails
            .filter(|it| it.1.points.len() > 1)
            .take(MAX_TRAILS)
            .collect()
    }
}
