//! Posting a run from a keys file.

use flagrush_shared::board::BoardName;
use flagrush_shared::course::Mode;
use flagrush_shared::run::Recording;

use super::queue::QueueFull;
use super::service::{Records, pending_run};

impl Records {
    /// Queues the run, and gives its board. A file that names no level is a race on `shown`.
    pub fn import(&self, text: &str, shown: &BoardName) -> Result<BoardName, String> {
        let mut recording =
            Recording::parse(text).map_err(|error| format!("That is not a keys file: {error}."))?;
        if recording.tape.is_empty() {
            return Err("That file has no keys in it.".into());
        }
        if recording.spec.level.is_empty() && recording.spec.mode != Mode::Endless {
            let BoardName::Level(id) = shown else {
                return Err(
                    "That file names no level. Open its level's board, and import it there.".into(),
                );
            };
            recording.spec.level.clone_from(id);
        }
        let board = BoardName::of(&recording.spec, &self.levels.catalog())
            .map_err(|reason| format!("No board takes that run: {reason}."))?;
        self.enqueue(&mut pending_run(&board, &recording))
            .map_err(|QueueFull| "Too many runs are waiting already.")?;
        Ok(board)
    }
}
