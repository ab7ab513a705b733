//! The bodies of HTTP requests and answers, as JSON. `docs/api.md` describes the routes.

use serde::{Deserialize, Serialize};

/// Any answer whose status is not a success. After 408, 429 or a 5xx the request may be sent again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub error: String,
}

/// `GET api/server`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerInfo {
    /// Equals `data-build` on the `<html>` of a page that is up to date.
    pub build: String,
    /// Where friends reach this server, ending in `/`. None if it knows of no such address.
    pub invite_url: Option<String>,
    pub publishing: bool,
    /// The levels that the host added with `--levels`.
    pub levels: Vec<LevelText>,
}

/// A level with its file: one of [`ServerInfo::levels`], or `GET api/levels/{id}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelText {
    pub id: String,
    pub text: String,
    /// A finishing route as keys text, where one is known.
    pub keys: Option<String>,
}

/// `GET api/boards/{board}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    /// The page that was asked for, best first.
    pub entries: Vec<Entry>,
    /// The caller's row with its neighbours, best first. Empty if the caller has none.
    pub around: Vec<Entry>,
    /// Rows on the whole board.
    pub total: u32,
    /// The version of the course that this board is for.
    pub version: String,
    /// Every version that has a board: today's, then the others, newest first.
    pub versions: Vec<String>,
}

/// One player's best run on a board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// From 1.
    pub rank: u32,
    pub name: String,
    /// Tells apart players of the same name. Empty if nobody else has it.
    pub tag: String,
    pub time_ms: u32,
    pub score: u32,
    pub coins: u32,
    /// Whether it was raced in a room.
    pub live: bool,
    /// Whether it is the caller's.
    pub you: bool,
    /// The id for `api/runs/{id}`.
    pub run: String,
    /// The UTC day on which it was saved, as `2027-01-31`.
    pub date: String,
}

/// `POST api/runs`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewRun {
    /// The level's id. May be left out when the header of `keys` names the course.
    #[serde(default)]
    pub level: Option<String>,
    /// The player's name as it is now, which replaces any earlier one.
    pub name: String,
    /// Keys text, whose header carries the rest of the spec.
    pub keys: String,
    /// Keeps the run even if it is not a best, so that a link to it lasts.
    #[serde(default)]
    pub share: bool,
}

/// The answer to `POST api/runs`, given once the database has it on disk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    /// The run's id, or none if it was not kept because the player has a better one.
    pub run: Option<String>,
    pub time_ms: u32,
    pub score: u32,
    pub coins: u32,
    /// Whether it is the player's best on its board.
    pub best: bool,
    /// The rank of the player's best. None if the run is kept unranked, and then the figures
    /// above are 0: the server does not have its rules or its version of the course.
    pub rank: Option<u32>,
    /// Rows on the whole board.
    pub total: u32,
}

/// `GET api/runs/{id}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredRun {
    pub name: String,
    /// As [`Entry::tag`].
    pub tag: String,
    /// The board's name in `api/boards/{board}`.
    pub level: String,
    pub time_ms: u32,
    pub score: u32,
    pub coins: u32,
    pub live: bool,
    /// Keys text, with the spec as its header.
    pub keys: String,
    /// The files of its levels, in order, as they were then. Empty for an endless or unranked run.
    pub texts: Vec<String>,
}

/// The body of `PUT api/player`, its answer, and the answer to `GET api/player`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
}

/// `POST api/levels`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewLevel {
    pub text: String,
    /// A finishing run as keys text. Without one the server's checker looks for a route.
    #[serde(default)]
    pub keys: Option<String>,
    /// The author's name, as [`NewRun::name`].
    #[serde(default)]
    pub name: Option<String>,
}

/// A published level: a row of [`LevelList`], and the answer to `POST api/levels`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PublishedLevel {
    pub id: String,
    pub name: String,
    pub author: String,
    /// As [`Entry::tag`].
    pub tag: String,
    pub columns: u32,
    /// The time of its route, from which its medals follow.
    pub time_ms: u32,
    /// Whether the caller published it.
    pub yours: bool,
}

/// `GET api/levels`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelList {
    /// The page that was asked for, newest first.
    pub levels: Vec<PublishedLevel>,
    pub total: u32,
}
