//! What came of submitting a run.

use super::queue::PendingRun;

#[derive(Clone, PartialEq)]
pub struct Receipt {
    pub is_best: bool,
    /// The best time or score before this run.
    pub previous: Option<u32>,
    /// The run's time or score, if it counts.
    pub result: Option<u32>,
    pub is_scored: bool,
    /// Whether it was raced in a room.
    pub is_live: bool,
    /// None for a run that no board takes.
    pub upload: Option<PendingRun>,
    pub was_queue_full: bool,
}

/// How far a run has got on its way to a board.
#[derive(Clone, PartialEq)]
pub enum Posting {
    Saved(flagrush_shared::protocol::api::Saved),
    Refused(String),
    /// It waits for the player to agree to post under this name.
    Held {
        name: String,
        was_removed: bool,
    },
    /// With the server's reason for a delay, if it gave one.
    Saving(Option<String>),
    Offline,
    Exported,
    QueueFull,
    /// It was discarded, or made room for better runs.
    Dropped,
}
