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
    pub course: CourseRef,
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
pub enum CourseRef {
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

impl CourseRef {
    /// Empty where there is no board.
    pub fn level_id(&self) -> &str {
        match self {
            CourseRef::BuiltIn { id, .. } | CourseRef::Custom { id, .. } => id,
            CourseRef::Yard | CourseRef::Endless { .. } => "",
        }
    }
}

/// A racer holds `keys` once they have played `tick` ticks, until their next change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyChange {
    pub seat: SeatId,
    pub tick: u32,
    pub keys: Keys,
}

/// The room has played `tick` ticks of a racer, for good, and this is the hash of their state there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct StateChecksum {
    pub seat: SeatId,
    pub tick: u32,
    pub checksum: u16,
}

/// A [`Timeline`](crate::room::Timeline) without its course.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TimelineState {
    pub seat: SeatId,
    pub tick: u32,
    pub began: u32,
    pub held: Keys,
    pub run: Snapshot,
    /// The keys of this attempt so far. Only their owner is sent them; others get an empty tape.
    pub tape: Tape,
}

/// A racer's result and place, as the room has decided them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub seat: SeatId,
    pub result: RaceResult,
    /// From 1, once nobody can change it. Equal results share a place.
    pub place: Option<u8>,
    /// What the place is worth in a cup.
    pub points: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum RaceResult {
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

impl RaceResult {
    /// Orders the results of one race: the lower, the better.
    pub fn rank(self) -> u64 {
        let (first, then) = match self {
            RaceResult::Finished { time_ms } => (0, time_ms),
            RaceResult::Stopped { permille } => (1, !u32::from(permille)),
            RaceResult::Survived { ticks, score } => (!ticks, !score),
        };
        u64::from(first) << 32 | u64::from(then)
    }
}
