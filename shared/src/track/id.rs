//! What names a track.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Placement, assembler};
use crate::{
    level::{CatalogEntry, Level},
    run::Run,
    search,
};

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Easy,
    #[default]
    Medium,
    Hard,
}

impl Grade {
    pub const ALL: [Grade; 3] = [Grade::Easy, Grade::Medium, Grade::Hard];

    /// As it is shown to a player.
    pub const fn name(self) -> &'static str {
        match self {
            Grade::Easy => "Easy",
            Grade::Medium => "Medium",
            Grade::Hard => "Hard",
        }
    }

    /// As it is written in a track's id and a piece's file.
    pub const fn word(self) -> &'static str {
        match self {
            Grade::Easy => "easy",
            Grade::Medium => "medium",
            Grade::Hard => "hard",
        }
    }

    pub fn from_word(word: &str) -> Option<Grade> {
        Grade::ALL.into_iter().find(|grade| grade.word() == word)
    }

    /// How many ticks early or late any jump of a track may be.
    pub const fn slack_ticks(self) -> u32 {
        match self {
            Grade::Easy => 5,
            Grade::Medium => 3,
            Grade::Hard => 2,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TrackId {
    pub grade: Grade,
    pub seed: u32,
}

impl TrackId {
    /// Reads only what `Display` writes, so that a track has one id.
    pub fn parse(text: &str) -> Option<TrackId> {
        let (grade, seed) = text.strip_prefix("track-")?.split_once('-')?;
        let id = TrackId {
            grade: Grade::from_word(grade)?,
            seed: seed.parse().ok()?,
        };
        (id.to_string() == text).then_some(id)
    }

    /// The track of a UTC day, counted from 1970. Its seed is the day, and its grade the weekday's.
    pub const fn of_day(day: u32) -> TrackId {
        // Day 0 was a Thursday.
        let grade = match day % 7 {
            4 | 5 => Grade::Easy,
            2 => Grade::Hard,
            _ => Grade::Medium,
        };
        TrackId { grade, seed: day }
    }

    pub fn level(self) -> Arc<Level> {
        assembler::assemble(self).0
    }

    /// Its pieces, from left to right.
    pub fn placements(self) -> Vec<Placement> {
        assembler::assemble(self).1
    }

    /// The level with its route, for medals and bots. It takes some milliseconds.
    pub fn entry(self) -> CatalogEntry {
        let level = self.level();
        let run = Run::race(level.clone());
        CatalogEntry {
            id: self.to_string(),
            route: search::best_line(&run, &|_| true).or_else(|| search::solve(&run)),
            level,
            world: None,
        }
    }
}

impl fmt::Display for TrackId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "track-{}-{}", self.grade.word(), self.seed)
    }
}
