//! The parts of messages that describe a race.

use serde::{Deserialize, Serialize};

use super::{SeatId, time::Micros};
use crate::{
    keys::{Keys, Tape},
    level::Version,
    run::Snapshot,
};

/// Tells a race from those just before it, whose keys may still be on their way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RaceId(pub u8);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RaceInfo {
    pub id: RaceId,
    pub format: Format,
    pub venue: Venue,
    /// When the first tick begins, on the room's clock.
    pub go: Micros,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// Running around in the lobby: a race that nobody wins.
    WarmUp,
    Race,
    /// The best of any number of attempts wins.
    TimeAttack,
    LastOneStanding,
}

impl Format {
    /// Whether a run starts over, at the back key or soon after it ends. Anyone can then join in
    /// at any time.
    pub fn has_retries(self) -> bool {
        matches!(self, Format::WarmUp | Format::TimeAttack)
    }
}

/// All that a page needs to build the course.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Venue {
    /// The lobby's own small level.
    Yard,
    BuiltIn {
        id: String,
        version: Version,
    },
    /// A level that the page may never have seen.
    Custom {
        id: String,
        text: String,
    },
    Endless {
        seed: u32,
    },
}

impl Venue {
    /// Empty where there is no board.
    pub fn level_id(&self) -> &str {
        match self {
            Venue::BuiltIn { id, .. } | Venue::Custom { id, .. } => id,
            Venue::Yard | Venue::Endless { .. } => "",
        }
    }
}

/// A racer holds `keys` once they have played `tick` ticks, until their next change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub seat: SeatId,
    pub tick: u32,
    pub keys: Keys,
}

/// The room has played `tick` ticks of a racer, for good, and this is the hash of what came of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub seat: SeatId,
    pub tick: u32,
    pub checksum: u16,
}

/// A [`Lane`](crate::room::Lane) without its course.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LaneState {
    pub seat: SeatId,
    pub tick: u32,
    pub began: u32,
    pub held: Keys,
    pub run: Snapshot,
    /// The keys of this attempt so far. Only their owner is sent them; others get an empty tape.
    pub tape: Tape,
}

/// What the room makes of a racer's run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub seat: SeatId,
    pub feat: Feat,
    /// From 1, once nobody can change it. Equal feats share a place.
    pub place: Option<u8>,
    /// What the place is worth in a cup.
    pub points: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feat {
    Finished {
        time_ms: u32,
    },
    /// The race ended with the racer this far along.
    Stopped {
        permille: u16,
    },
    Survived {
        ticks: u32,
        score: u32,
    },
}

impl Feat {
    /// Orders the feats of one race: the lower, the better.
    pub fn rank(self) -> u64 {
        let (first, then) = match self {
            Feat::Finished { time_ms } => (0, time_ms),
            Feat::Stopped { permille } => (1, !u32::from(permille)),
            Feat::Survived { ticks, score } => (!ticks, !score),
        };
        u64::from(first) << 32 | u64::from(then)
    }
}
