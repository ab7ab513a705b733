//! The room's courses: from the host's choice to the wire, and from the wire to a course.

use std::sync::{Arc, OnceLock};

use super::{Room, limits::MAX_ROUNDS};
use crate::{
    course::{Course, endless},
    keys::Tape,
    level::{Catalog, CatalogEntry, Level},
    protocol::{CourseChoice, CourseRef, Phase, Round, RoundStatus, time::Micros},
    search::HeuristicCache,
};

/// A round, with its level at hand.
#[derive(Clone)]
pub enum PlaylistEntry {
    Level(CatalogEntry),
    Endless,
}

/// The course of one race.
pub struct LoadedCourse {
    pub reference: CourseRef,
    pub course: Course,
    /// For bots.
    pub route: Option<Tape>,
    pub heuristics: HeuristicCache,
}

impl Room {
    /// Makes levels that are not in the catalog available to the host's next choice.
    pub fn offer(&mut self, levels: Vec<CatalogEntry>) {
        self.offered = levels;
    }

    /// Sets the rounds. A level that the server does not have gets a substitute.
    pub(super) fn choose(&mut self, choices: &[CourseChoice], time_attack: bool) {
        let offered = std::mem::take(&mut self.offered);
        let find = |choice: &CourseChoice| match choice {
            CourseChoice::Endless => Some(PlaylistEntry::Endless),
            CourseChoice::Level(id) => {
                let mut known = self.catalog.entries().iter().chain(&offered);
                let entry = known.find(|entry| entry.id == *id);
                entry.cloned().map(PlaylistEntry::Level)
            }
        };
        let found: Vec<_> = choices.iter().take(MAX_ROUNDS).map(find).collect();
        let entries = (0..).zip(&found).map(|(index, entry)| match entry {
            Some(entry) => entry.clone(),
            None => self.substitute(index),
        });
        self.set_playlist(entries.collect(), time_attack);
        for (round, entry) in self.view.rounds.iter_mut().zip(found) {
            if entry.is_none() {
                round.status = RoundStatus::Substitute;
            }
        }
    }

    pub(super) fn set_playlist(&mut self, playlist: Vec<PlaylistEntry>, time_attack: bool) {
        self.view.time_attack = time_attack && matches!(playlist[..], [PlaylistEntry::Level(_)]);
        let round = |entry: &PlaylistEntry| entry.round(RoundStatus::AsChosen);
        self.view.rounds = playlist.iter().map(round).collect();
        self.playlist = playlist;
    }

    /// A level has been removed from the server. A race on it is run to its end, and any other
    /// round gets a substitute.
    pub fn remove_level(&mut self, id: &str, now: Micros) {
        for round in &mut self.view.rounds {
            if matches!(&round.choice, CourseChoice::Level(chosen) if chosen == id) {
                round.status = RoundStatus::Removed;
            }
        }
        if self.view.phase == Phase::Lobby {
            self.replace_removed_levels();
        }
        self.schedule_batch(now);
    }

    pub(super) fn replace_removed_levels(&mut self) {
        for index in 0..self.playlist.len() {
            if self.view.rounds[index].status == RoundStatus::Removed {
                self.playlist[index] = self.substitute(index);
                self.view.rounds[index] = self.playlist[index].round(RoundStatus::Substitute);
            }
        }
    }

    /// Each round has its own, so that a cup does not become the same race over and over.
    fn substitute(&self, round: usize) -> PlaylistEntry {
        let levels = self.catalog.entries();
        PlaylistEntry::Level(levels[round % levels.len()].clone())
    }
}

impl PlaylistEntry {
    fn round(&self, status: RoundStatus) -> Round {
        let (choice, name) = match self {
            Self::Level(CatalogEntry { id, level, .. }) => {
                (CourseChoice::Level(id.clone()), level.name.as_str())
            }
            Self::Endless => (CourseChoice::Endless, "Last one standing"),
        };
        Round {
            choice,
            name: name.to_owned(),
            status,
        }
    }

    pub fn load(&self, random: u32) -> LoadedCourse {
        let Self::Level(entry) = self else {
            let seed = endless::random_seed(random);
            return LoadedCourse::new(CourseRef::Endless { seed }, Course::Endless(seed), None);
        };
        let (id, level) = (entry.id.clone(), &entry.level);
        let reference = match entry.world {
            Some(_) => CourseRef::BuiltIn {
                id,
                version: level.version,
            },
            None => CourseRef::Custom {
                id,
                text: level.to_text(),
            },
        };
        LoadedCourse::new(reference, Course::Level(level.clone()), entry.route.clone())
    }
}

impl LoadedCourse {
    fn new(reference: CourseRef, course: Course, route: Option<Tape>) -> LoadedCourse {
        LoadedCourse {
            reference,
            course,
            route,
            heuristics: HeuristicCache::default(),
        }
    }

    pub fn yard() -> LoadedCourse {
        static YARD: OnceLock<Arc<Level>> = OnceLock::new();
        let level = YARD.get_or_init(|| match Level::parse(include_str!("yard.txt")) {
            Ok(level) => Arc::new(level),
            Err(_) => unreachable!("the yard has faults"),
        });
        LoadedCourse::new(CourseRef::Yard, Course::Level(level.clone()), None)
    }
}

impl CourseRef {
    /// Gives none if this release lacks the level, or has another version of it.
    pub fn resolve(&self, catalog: &Catalog) -> Option<Course> {
        Some(match self {
            CourseRef::Yard => LoadedCourse::yard().course,
            CourseRef::BuiltIn { id, version } => {
                let entry = catalog
                    .get(id)
                    .filter(|entry| entry.level.version == *version)?;
                Course::Level(entry.level.clone())
            }
            CourseRef::Custom { text, .. } => Course::Level(Arc::new(Level::parse(text).ok()?)),
            CourseRef::Endless { seed } => Course::Endless(*seed),
        })
    }
}
