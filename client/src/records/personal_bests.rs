//! Offering runs as personal bests, whether they were played here or fetched.

use flagrush_shared::board::BoardName;
use flagrush_shared::course::{Course, Mode};
use flagrush_shared::keys::Tape;
use flagrush_shared::run::Run;

use super::bests::{Best, RANDOM_ENDLESS};
use super::storage::RecordsStorage;
use crate::services::Levels;

#[derive(Clone, Copy)]
pub struct PersonalBests {
    pub storage: RecordsStorage,
    pub levels: &'static Levels,
}

impl PersonalBests {
    /// Keeps a run that is over if it is the player's best, and says whether it was.
    pub fn offer(self, level_id: &str, run: &Run, tape: &Tape) -> bool {
        let Some(best) = Best::of(run) else {
            return false;
        };
        let is_permanent = match run.course() {
            Course::Endless(_) => best.course == RANDOM_ENDLESS,
            _ => (self.levels.catalog().get(level_id)).is_some_and(|track| track.world.is_some()),
        };
        let is_scored = run.mode() != Mode::Race;
        self.storage.offer_best(
            Best {
                is_permanent,
                ..best
            },
            is_scored,
            tape,
        )
    }

    /// Whether a result on that version of a board beats the best in this browser.
    pub fn is_beaten(self, board: &BoardName, version: &str, result: u32, coins: u32) -> bool {
        let course = match board {
            BoardName::Daily(_) => board.to_string(),
            _ => version.into(),
        };
        let rival = Best {
            result,
            coins,
            ..Best::default()
        };
        rival.beats(self.storage.best(&course).as_ref(), board.is_scored())
    }
}
