//! A run on its way into the database.

use flagrush_shared::board::RunResult;

use super::error::Rejection;
use crate::{
    player::{Naming, PlayerKey},
    signature::Signature,
};

/// A run that the server has replayed, or has found that it cannot.
pub struct Submission {
    pub id: String,
    pub player: PlayerKey,
    pub naming: Naming,
    /// The board's name in addresses.
    pub course: String,
    /// The board's version. None keeps the run unranked.
    pub board: Option<String>,
    /// Set for a ranked run on a track.
    pub track: Option<TrackRecord>,
    /// Equal for exact copies. None for a run so simple that two players may share it.
    pub fingerprint: Option<String>,
    /// Alike for near-copies. None for a run too simple for that, or unranked.
    pub signature: Option<Signature>,
    /// Set if it follows a known route through its course.
    pub copied_route: Option<Rejection>,
    pub result: RunResult,
    pub live: bool,
    pub share: bool,
    pub keys: String,
}

/// What is stored of a track along with its board.
pub struct TrackRecord {
    /// Its level file, so that its runs can be watched after a release has changed the tracks.
    pub text: String,
    /// Whether it is the track of a day, whose board is never deleted.
    pub is_daily: bool,
}
