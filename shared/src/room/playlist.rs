//! The room's courses: from the host's choice to the wire, and from the wire to a course.

use std::sync::{Arc, OnceLock};

use super::{
    Room,
    limits::{MAX_ROUNDS, TRAP_CUP_ROUNDS},
};
use crate::{
    course::{Course, endless},
    keys::Tape,
    level::{Catalog, CatalogEntry, Level, TILE},
    protocol::{CourseChoice, CourseRef, Phase, Round, RoundStatus, Rules, time::Micros},
    run::Run,
    search::HeuristicCache,
    track::{Grade, TrackId},
};

const TRAP_CUP_ID: &str = "traps";
/// At top speed without coins.
const PLAIN_MS_PER_COLUMN: i64 = 107;

/// A round, with its level at hand.
#[derive(Clone)]
pub enum PlaylistEntry {
    Level(CatalogEntry),
    Endless,
    /// Its route is found only when it is raced, since that takes a search.
    Track(TrackId),
    Surprise(Grade),
    Vote,
    Traps,
}

/// The course of one race.
pub struct LoadedCourse {
    pub reference: CourseRef,
    pub course: Course,
    /// About how long a good run takes.
    pub par_ms: u32,
    /// For bots.
    pub route: Option<Tape>,
    pub heuristics: HeuristicCache,
    pub has_traps: bool,
}

impl Room {
    /// Makes levels that are not in the catalog available to the host's next choice.
    pub fn offer(&mut self, levels: Vec<CatalogEntry>) {
        self.offered = levels;
    }

    /// Sets the rounds. A level that the server does not have gets a substitute.
    pub(super) fn choose(&mut self, choices: &[CourseChoice], time_attack: bool) {
        let is_open_ended = choices.contains(&CourseChoice::Vote);
        let choices = if is_open_ended {
            &[CourseChoice::Vote][..]
        } else if choices.iter().any(|it| self.is_trap_cup(it)) {
            &[const { CourseChoice::Traps }; TRAP_CUP_ROUNDS]
        } else {
            choices
        };
        let found: Vec<_> = choices
            .iter()
            .take(MAX_ROUNDS)
            .map(|it| self.find(it))
            .collect();
        self.offered.clear();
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

    /// Addresses name it as they name a level, and a level with the same id keeps that id.
    fn is_trap_cup(&self, choice: &CourseChoice) -> bool {
        match choice {
            CourseChoice::Level(id) => id == TRAP_CUP_ID && self.find(choice).is_none(),
            other => *other == CourseChoice::Traps,
        }
    }

    pub(super) fn find(&self, choice: &CourseChoice) -> Option<PlaylistEntry> {
        match choice {
            CourseChoice::Endless => Some(PlaylistEntry::Endless),
            CourseChoice::Surprise(grade) => Some(PlaylistEntry::Surprise(*grade)),
            CourseChoice::Vote => Some(PlaylistEntry::Vote),
            CourseChoice::Traps => Some(PlaylistEntry::Traps),
            CourseChoice::Level(id) => {
                let mut known = self.catalog.entries().iter().chain(&self.offered);
                let level = known.find(|entry| entry.id == *id).cloned();
                level
                    .map(PlaylistEntry::Level)
                    .or_else(|| TrackId::parse(id).map(PlaylistEntry::Track))
            }
        }
    }

    pub(super) fn set_playlist(&mut self, playlist: Vec<PlaylistEntry>, time_attack: bool) {
        self.view.time_attack = time_attack
            && matches!(
                playlist[..],
                [PlaylistEntry::Level(_) | PlaylistEntry::Track(_) | PlaylistEntry::Surprise(_)]
            );
        let round = |entry: &PlaylistEntry| entry.round(RoundStatus::AsChosen);
        self.view.rounds = playlist.iter().map(round).collect();
        self.playlist = playlist;
        self.draw_ballot();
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
    pub(super) fn substitute(&self, round: usize) -> PlaylistEntry {
        let levels = self.catalog.entries();
        PlaylistEntry::Level(levels[round % levels.len()].clone())
    }
}

impl PlaylistEntry {
    pub fn round(&self, status: RoundStatus) -> Round {
        let track_level;
        let (choice, name) = match self {
            Self::Track(track) => {
                track_level = track.level();
                (
                    CourseChoice::Level(track.to_string()),
                    track_level.name.as_str(),
                )
            }
            Self::Level(CatalogEntry { id, level, .. }) => {
                (CourseChoice::Level(id.clone()), level.name.as_str())
            }
            Self::Endless => (CourseChoice::Endless, "Last one standing"),
            Self::Surprise(grade) => (CourseChoice::Surprise(*grade), "Surprise track"),
            Self::Vote => (CourseChoice::Vote, "Open evening"),
            Self::Traps => (CourseChoice::Traps, "Trap cup"),
        };
        Round {
            choice,
            name: name.to_owned(),
            status,
        }
    }

    pub fn load(&self, rules: Rules, random: u32) -> LoadedCourse {
        match *self {
            Self::Surprise(grade) => {
                return Self::Track(TrackId {
                    grade,
                    seed: random,
                })
                .load(rules, random);
            }
            Self::Track(track) => return Self::Level(track.entry()).load(rules, random),
            _ => {}
        }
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
        LoadedCourse::new(reference, rules.course(level.clone()), entry.route.clone())
    }
}

impl LoadedCourse {
    pub fn new(reference: CourseRef, course: Course, route: Option<Tape>) -> LoadedCourse {
        let best = route
            .as_ref()
            .and_then(|route| Run::replay(course.clone(), route).time_ms());
        let length = (course.levels().first()).map_or(0, |level| level.finish_x() - level.start.0);
        LoadedCourse {
            par_ms: best.unwrap_or((length * PLAIN_MS_PER_COLUMN / TILE) as u32),
            reference,
            course,
            route,
            heuristics: HeuristicCache::default(),
            has_traps: false,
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

impl Rules {
    pub(super) fn course(self, level: Arc<Level>) -> Course {
        match self {
            Rules::Party => Course::party(level),
            Rules::Pro => Course::Level(level),
        }
    }
}

impl CourseRef {
    /// Gives none if this release lacks the level, or has another version of it.
    pub fn resolve(&self, rules: Rules, catalog: &Catalog) -> Option<Course> {
        Some(match self {
            CourseRef::Yard => LoadedCourse::yard().course,
            CourseRef::BuiltIn { id, version } => {
                let entry = catalog
                    .get(id)
                    .filter(|entry| entry.level.version == *version)?;
                rules.course(entry.level.clone())
            }
            CourseRef::Custom { text, .. } => rules.course(Arc::new(Level::parse(text).ok()?)),
            CourseRef::Endless { seed } => Course::Endless(*seed),
        })
    }
}
