//! What is kept of a trap cup. A building phase that was cut short is held again, like a race.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::TrapCup;
use crate::{
    protocol::{BuiltPiece, Phase, TrapView},
    room::Room,
    search::ForgivingRoute,
    traps::FairCourse,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredTrapCup {
    start: u8,
    pieces: Vec<BuiltPiece>,
    rounds_built: u8,
    route: ForgivingRoute,
}

impl Room {
    pub(in crate::room) fn stored_trap_cup(&self) -> Option<StoredTrapCup> {
        let (cup, view) = (self.trap_cup.as_ref()?, self.view.traps.as_ref()?);
        let is_over = self.view.phase == Phase::Results && self.view.is_last_round();
        (!is_over).then(|| StoredTrapCup {
            start: view.start,
            pieces: view.pieces.clone(),
            rounds_built: cup.rounds_built,
            route: cup.fair.route.clone(),
        })
    }

    pub(in crate::room) fn restore_trap_cup(&mut self, stored: Option<StoredTrapCup>) {
        let Some(stored) = stored else { return };
        let view = TrapView {
            start: stored.start,
            pieces: stored.pieces,
            ..TrapView::default()
        };
        let course = view.course();
        if let Ok(level) = course.to_level() {
            let fair = FairCourse {
                course,
                level: Arc::new(level),
                route: stored.route,
            };
            self.trap_cup = Some(TrapCup::new(fair, stored.rounds_built));
            self.view.traps = Some(view);
        }
    }
}
