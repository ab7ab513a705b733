//! Submitting runs, and reading the records.

use std::cell::RefCell;

use flagrush_shared::board::BoardName;
use flagrush_shared::course::{Course, Mode};
use flagrush_shared::keys::Tape;
use flagrush_shared::protocol::api;
use flagrush_shared::run::{Recording, Run, Spec};
use flagrush_shared::track::TrackId;

use super::account::Account;
use super::bests::{Best, course_key};
use super::migration::migrate;
use super::personal_bests::PersonalBests;
use super::queue::{PendingRun, QueueFull, Ticket};
use super::receipt::{Posting, Receipt};
use super::storage::RecordsStorage;
use super::streak::Streak;
use super::sync::ServerSync;
use crate::platform::random;
use crate::platform::storage::Storage;
use crate::play::Ghost;
use crate::services::{Api, ChangeNotifier, Levels, Profile, ServerStatus, leak};

pub struct Records {
    /// Fires when the records, the player or the server's status have changed.
    pub changes: &'static ChangeNotifier,
    pub api: &'static Api,
    pub profile: &'static Profile,
    pub levels: &'static Levels,
    pub(super) storage: RecordsStorage,
    pub(super) sync: &'static ServerSync,
    /// The id of the run last fetched as a ghost, and that ghost unless it was the player's best.
    pub(super) last_ghost: RefCell<Option<(String, Option<Ghost>)>>,
    bests: PersonalBests,
}

impl Records {
    /// `show_message` tells the player the outcome of something that finished in the background.
    pub fn new(
        storage: &'static Storage,
        api: &'static Api,
        profile: &'static Profile,
        levels: &'static Levels,
        show_message: fn(&str),
    ) -> Self {
        let storage = RecordsStorage(storage);
        let bests = PersonalBests { storage, levels };
        let sync = leak(ServerSync::new(api, profile, bests, show_message));
        Self {
            changes: &sync.changes,
            api,
            profile,
            levels,
            storage,
            sync,
            last_ghost: RefCell::default(),
            bests,
        }
    }

    pub fn start(&self) {
        migrate(self.storage);
        self.sync.start();
    }

    /// Submits a solo run that is over. `id` is that of its level, or of a campaign's first level.
    pub fn submit(&self, id: &str, run: &Run, tape: &Tape) -> Receipt {
        self.record(id, run, tape, false)
    }

    /// Submits a run from a room. The room saves it too, but may be gone before it has.
    pub fn submit_live(&self, id: &str, run: &Run, tape: &Tape) -> Receipt {
        self.record(id, run, tape, true)
    }

    fn record(&self, id: &str, run: &Run, tape: &Tape, is_live: bool) -> Receipt {
        let mut recording = Recording {
            spec: Spec::of(id, run.course()),
            tape: tape.clone(),
        };
        recording.tape.truncate(run.tick());
        let board = BoardName::of(&recording.spec, &self.levels.catalog()).ok();
        // A campaign that skipped levels is comparable with nothing.
        let counts = board.is_some() || run.mode() != Mode::Campaign;
        let result = Best::of(run).filter(|_| counts).map(|best| best.result);
        let previous = self.best(run.course());
        let is_best = counts && self.bests.offer(id, run, &recording.tape);
        // A run that crosses midnight counts for the day on which it began.
        if let Some(day) = run.time_ms().map(|ms| self.api.day_before(ms))
            && self.levels.track_id(id) == Some(TrackId::of_day(day))
        {
            self.storage.extend_streak(day);
        }
        let account = self.account();
        let mut upload = board.filter(|_| result.is_some()).map(|board| PendingRun {
            result,
            coins: run.coins(),
            held: if is_live {
                account.is_removed()
            } else {
                account.holds_solo_runs()
            },
            ..pending_run(&board, &recording)
        });
        let was_queue_full = upload
            .as_mut()
            .is_some_and(|run| self.enqueue(run).is_err());
        Receipt {
            is_best,
            previous,
            result,
            is_scored: run.mode() != Mode::Race,
            is_live,
            upload,
            was_queue_full,
        }
    }

    /// Queues a run, and sets its ticket to the one that it has in the queue.
    pub(super) fn enqueue(&self, run: &mut PendingRun) -> Result<(), QueueFull> {
        let mut added = Ok(run.ticket);
        if !self.api.is_exported() {
            self.sync.change(&mut |state| {
                if !run.held {
                    state.allow_registration();
                }
                added = state.queue.add(run.clone());
            });
        }
        added.map(|ticket| run.ticket = ticket)
    }

    /// Sends a run that was held or refused.
    pub fn post(&self, ticket: Ticket) {
        self.sync.change(&mut |state| state.post(ticket));
    }

    pub fn discard(&self, ticket: Ticket) {
        self.sync
            .change(&mut |state| _ = state.queue.remove(ticket));
    }

    pub fn is_todays_track(&self, id: &str) -> bool {
        self.levels.track_id(id) == Some(TrackId::of_day(self.api.today()))
    }

    pub fn streak(&self) -> Streak {
        self.storage.streak()
    }

    pub fn account(&self) -> Account {
        self.storage.account()
    }

    /// The unsent runs and the latest answered ones, oldest first.
    pub fn queued_runs(&self) -> Vec<PendingRun> {
        self.storage.queue().runs().to_vec()
    }

    /// Where a run from [`queued_runs`](Self::queued_runs) stands.
    pub fn posting(&self, run: &PendingRun) -> Posting {
        match (&run.saved, &run.refusal) {
            (Some(saved), _) => Posting::Saved(saved.clone()),
            (_, Some(reason)) => Posting::Refused(reason.clone()),
            _ if run.held => Posting::Held {
                name: self.profile.name(),
                was_removed: self.account().is_removed(),
            },
            _ if self.api.status() != ServerStatus::Online => Posting::Offline,
            _ => Posting::Saving(self.sync.uploader.borrow().delay_reason().map(String::from)),
        }
    }

    /// Where a receipt's run stands now. None for a run that no board takes.
    pub fn posting_of(&self, receipt: &Receipt) -> Option<Posting> {
        Some(
            match self.storage.queue().get(receipt.upload.as_ref()?.ticket) {
                Some(run) => self.posting(run),
                None if self.api.is_exported() => Posting::Exported,
                None if receipt.was_queue_full => Posting::QueueFull,
                None => Posting::Dropped,
            },
        )
    }

    /// The board of the player's latest run.
    pub fn latest_board(&self) -> Option<BoardName> {
        let queue = self.storage.queue();
        let run = queue.runs().iter().rfind(|run| run.refusal.is_none())?;
        Some(BoardName::parse(&run.board, self.api.today()))
    }

    /// The player's best time in milliseconds on a level, or best score on any other course.
    pub fn best(&self, course: &Course) -> Option<u32> {
        Some(self.storage.best(&course_key(course))?.result)
    }

    /// The columns that the player's best endless run covered.
    pub fn best_distance(&self, course: &Course) -> Option<u32> {
        Some(self.storage.best(&course_key(course))?.distance)
    }

    /// Fetches the player's row on a board as their best here, if it was set elsewhere.
    pub fn adopt_best(&self, board: &BoardName, version: &str, own: &api::BoardEntry) {
        if self.bests.is_beaten(
            board,
            version,
            board.figure(own.time_ms, own.score),
            own.coins,
        ) {
            self.sync.uploader.borrow_mut().want_best(&own.run);
            self.sync.poll_in(0);
        }
    }
}

pub(super) fn pending_run(board: &BoardName, recording: &Recording) -> PendingRun {
    PendingRun {
        ticket: random() as Ticket,
        board: board.to_string(),
        scored: board.is_scored(),
        keys: recording.to_string(),
        ..PendingRun::default()
    }
}
