//! When a race ends for those who are still running.

use super::{
    entrant::Entrant,
    limits::{
        EXTENSION_NOTICE_TICKS, EXTENSION_TICKS, GRACE_TICKS, MAX_EXTENSIONS, NEARLY_THERE_COLUMNS,
        PARTY_GRACE_TICKS,
    },
    output::PendingBatch,
    race::Race,
};
use crate::{
    level::TILE,
    protocol::{Rules, ServerMessage},
};

impl Race {
    pub(super) fn note_finish(&mut self, tick: u32, batch: &mut PendingBatch) {
        let first = self.first_finish.map_or(tick, |first| first.min(tick));
        self.first_finish = Some(first);
        let grace = match self.rules {
            Rules::Party => PARTY_GRACE_TICKS + self.extensions * EXTENSION_TICKS,
            Rules::Pro => first.max(GRACE_TICKS),
        };
        self.set_cut_off(first + grace, batch);
    }

    /// Under Party rules the race waits a little longer for someone who is about to finish.
    pub(super) fn extend_if_someone_is_close(&mut self, clock: u32, batch: &mut PendingBatch) {
        let Some(cut_off) = self.cut_off else {
            return;
        };
        let is_close = |entrant: &Entrant| {
            let run = entrant.timeline.run();
            let left = run
                .level()
                .map_or(0, |level| level.finish_x() - run.progress());
            self.is_running(entrant)
                && !entrant.is_absent
                && run.progress_permille() >= 500
                && left <= NEARLY_THERE_COLUMNS * TILE
        };
        let is_due = clock + EXTENSION_NOTICE_TICKS >= cut_off && clock < cut_off;
        if self.rules == Rules::Party && is_due && self.entrants.iter().any(is_close) {
            self.extend_to(cut_off + 1, batch);
        }
    }

    /// Makes the race last until `tick` at least. Gives false if that takes too many extensions.
    pub(super) fn extend_to(&mut self, tick: u32, batch: &mut PendingBatch) -> bool {
        let (Some(first), Some(cut_off)) = (self.first_finish, self.cut_off) else {
            return true;
        };
        let extensions = self.extensions + tick.saturating_sub(cut_off).div_ceil(EXTENSION_TICKS);
        let is_possible = extensions <= MAX_EXTENSIONS;
        if is_possible {
            self.extensions = extensions;
            self.note_finish(first, batch);
        }
        is_possible
    }

    pub(super) fn set_cut_off(&mut self, tick: u32, batch: &mut PendingBatch) {
        if self.cut_off.replace(tick) != Some(tick) {
            batch.push(ServerMessage::CutOff(tick));
        }
    }
}
