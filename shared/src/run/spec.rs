//! What a run was played on, in a form that can be stored and sent.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    course::{Course, Mode},
    level::{Catalog, Level, Version},
};

/// Raised whenever the same keys on the same course would give another result. Adding a tile, a
/// creature or a world does not raise it. The golden replays decide.
pub const RULES_VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spec {
    pub mode: Mode,
    /// The id of the level, or of a campaign's first level. Empty for an endless run.
    pub level: String,
    /// [`Course::version`]; none stands for whatever the level is today.
    pub version: Option<Version>,
    /// Only an endless run has one other than 0.
    pub seed: u32,
    pub rules: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum SpecError {
    #[error("there is no such level")]
    UnknownLevel,
    #[error("the run was played on another version of the level")]
    OtherVersion,
    #[error("the run was played under rules version {0}, and this is version {RULES_VERSION}")]
    OtherRules(u32),
}

impl Default for Spec {
    /// A race on today's version of a level that is yet to be named.
    fn default() -> Spec {
        Spec {
            mode: Mode::Race,
            level: String::new(),
            version: None,
            seed: 0,
            rules: RULES_VERSION,
        }
    }
}

impl Spec {
    /// The full spec of a run on `course`, whose first level is known as `level`.
    pub fn of(level: &str, course: &Course) -> Spec {
        let (level, seed) = match course {
            Course::Endless(seed) => ("", *seed),
            _ => (level, 0),
        };
        Spec {
            mode: course.mode(),
            level: level.to_owned(),
            version: course.version(),
            seed,
            rules: RULES_VERSION,
        }
    }

    /// Finds the course in a catalog, and makes sure that it is the one meant.
    pub fn course(&self, catalog: &Catalog) -> Result<Course, SpecError> {
        let entries = catalog.campaign_from(&self.level);
        self.course_from(entries.iter().map(|entry| entry.level.clone()))
    }

    /// Makes the course out of `levels`, and makes sure that it is the one meant. A race takes the
    /// first level, a campaign all of them, and an endless run none.
    pub fn course_from(
        &self,
        levels: impl IntoIterator<Item = Arc<Level>>,
    ) -> Result<Course, SpecError> {
        let levels: Arc<[_]> = levels.into_iter().collect();
        let course = match (self.mode, levels.first()) {
            (Mode::Endless, _) => Course::Endless(self.seed),
            (_, None) => return Err(SpecError::UnknownLevel),
            (Mode::Race, Some(level)) => Course::Level(level.clone()),
            (Mode::Party, Some(level)) => Course::party(level.clone()),
            (Mode::Campaign, _) => Course::World(levels),
        };
        self.check(&course)?;
        Ok(course)
    }

    /// Whether keys played under this spec mean the same on `course` today.
    pub fn check(&self, course: &Course) -> Result<(), SpecError> {
        if self.rules != RULES_VERSION {
            Err(SpecError::OtherRules(self.rules))
        } else if self.version.is_some() && self.version != course.version() {
            Err(SpecError::OtherVersion)
        } else {
            Ok(())
        }
    }
}
