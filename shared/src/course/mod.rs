//! What a run is played on, and the one way to read its tiles.

pub mod endless;
mod footholds;
mod terrain;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::level::{Level, Version};

pub use footholds::{FULL_RUN_UP, Foothold, Footholds};
pub use terrain::{Changes, Terrain};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Against the clock or rivals. Coins add speed, and a death costs half a second.
    #[default]
    Race,
    /// For score, with lives.
    Campaign,
    /// The racer runs by itself until it crashes.
    Endless,
    /// A race in which a racer who fails gets help.
    Party,
}

impl Mode {
    pub const ALL: [Mode; 4] = [Mode::Race, Mode::Campaign, Mode::Endless, Mode::Party];

    /// As it is written in keys text and JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Mode::Race => "race",
            Mode::Campaign => "campaign",
            Mode::Endless => "endless",
            Mode::Party => "party",
        }
    }

    pub const fn is_race(self) -> bool {
        matches!(self, Mode::Race | Mode::Party)
    }
}

/// Each sort of course is played in one mode. Clones share the levels.
#[derive(Debug, Clone)]
pub enum Course {
    /// A race.
    Level(Arc<Level>),
    /// A campaign of at least one level.
    World(Arc<[Arc<Level>]>),
    /// An endless run, with its seed.
    Endless(u32),
    /// A race with help.
    Party(Arc<PartyLevel>),
}

#[derive(Debug)]
pub struct PartyLevel {
    pub level: Arc<Level>,
    pub footholds: Footholds,
}

impl Course {
    pub fn party(level: Arc<Level>) -> Course {
        let footholds = Footholds::of(&level);
        Course::Party(Arc::new(PartyLevel { level, footholds }))
    }

    pub fn mode(&self) -> Mode {
        match self {
            Course::Level(_) => Mode::Race,
            Course::World(_) => Mode::Campaign,
            Course::Endless(_) => Mode::Endless,
            Course::Party(_) => Mode::Party,
        }
    }

    /// Its levels in order; none if it is endless.
    #[inline]
    pub fn levels(&self) -> &[Arc<Level>] {
        match self {
            Course::Level(level) => std::slice::from_ref(level),
            Course::World(levels) => levels,
            Course::Endless(_) => &[],
            Course::Party(party) => std::slice::from_ref(&party.level),
        }
    }

    /// An endless course has none: its seed and the rules version say everything.
    pub fn version(&self) -> Option<Version> {
        match self {
            Course::Level(level) => Some(level.version),
            Course::World(levels) => Some(Version::of_world(levels.iter().map(|l| l.version))),
            Course::Endless(_) => None,
            Course::Party(party) => Some(party.level.version),
        }
    }
}
