//! What a run is played on, and the one way to read its tiles.

pub mod endless;
mod terrain;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::level::{Level, Version};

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
}

impl Mode {
    pub const ALL: [Mode; 3] = [Mode::Race, Mode::Campaign, Mode::Endless];

    /// As it is written in keys text and JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Mode::Race => "race",
            Mode::Campaign => "campaign",
            Mode::Endless => "endless",
        }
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
}

impl Course {
    pub fn mode(&self) -> Mode {
        match self {
            Course::Level(_) => Mode::Race,
            Course::World(_) => Mode::Campaign,
            Course::Endless(_) => Mode::Endless,
        }
    }

    /// Its levels in order; none if it is endless.
    #[inline]
    pub fn levels(&self) -> &[Arc<Level>] {
        match self {
            Course::Level(level) => std::slice::from_ref(level),
            Course::World(levels) => levels,
            Course::Endless(_) => &[],
        }
    }

    /// An endless course has none: its seed and the rules version say everything.
    pub fn version(&self) -> Option<Version> {
        match self {
            Course::Level(level) => Some(level.version),
            Course::World(levels) => Some(Version::of_world(levels.iter().map(|l| l.version))),
            Course::Endless(_) => None,
        }
    }
}
