//! From the host's pick to the wire, and from the wire to a course.

use std::sync::{Arc, OnceLock};

use crate::{
    course::{Course, endless},
    keys::Tape,
    level::{Catalog, Entry, Level},
    protocol::{Pick, Round, Venue},
};

/// A round with its level at hand, so that a cup outlives the level's removal from the server.
#[derive(Clone)]
pub enum Booking {
    Level(Entry),
    Endless,
}

/// Where one race is run.
pub struct Site {
    pub venue: Venue,
    pub course: Course,
    /// For bots.
    pub route: Option<Tape>,
}

impl Booking {
    pub fn round(&self) -> Round {
        let (pick, name) = match self {
            Booking::Level(entry) => (Pick::Level(entry.id.clone()), entry.level.name.as_str()),
            Booking::Endless => (Pick::Endless, "Last one standing"),
        };
        Round {
            pick,
            name: name.to_owned(),
        }
    }

    pub fn site(&self, random: u32) -> Site {
        let Booking::Level(Entry {
            id,
            level,
            route,
            world,
        }) = self
        else {
            let seed = endless::random_seed(random);
            return Site {
                venue: Venue::Endless { seed },
                course: Course::Endless(seed),
                route: None,
            };
        };
        let id = id.clone();
        let venue = match world {
            Some(_) => Venue::BuiltIn {
                id,
                version: level.version,
            },
            None => Venue::Custom {
                id,
                text: level.to_text(),
            },
        };
        Site {
            venue,
            course: Course::Level(level.clone()),
            route: route.clone(),
        }
    }
}

impl Site {
    pub fn yard() -> Site {
        static YARD: OnceLock<Arc<Level>> = OnceLock::new();
        let level = YARD.get_or_init(|| match Level::parse(include_str!("yard.txt")) {
            Ok(level) => Arc::new(level),
            Err(_) => unreachable!("the yard has faults"),
        });
        Site {
            venue: Venue::Yard,
            course: Course::Level(level.clone()),
            route: None,
        }
    }
}

impl Venue {
    /// Gives none if this release lacks the level, or has another version of it.
    pub fn course(&self, catalog: &Catalog) -> Option<Course> {
        Some(match self {
            Venue::Yard => Site::yard().course,
            Venue::BuiltIn { id, version } => {
                let entry = catalog
                    .get(id)
                    .filter(|entry| entry.level.version == *version)?;
                Course::Level(entry.level.clone())
            }
            Venue::Custom { text, .. } => Course::Level(Arc::new(Level::parse(text).ok()?)),
            Venue::Endless { seed } => Course::Endless(*seed),
        })
    }
}
