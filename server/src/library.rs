//! Finds levels and courses by name: built in, added by the host, or published by players.

use std::{sync::Arc, time::SystemTime};

use flagrush_shared::{
    course::{Course, Mode, endless},
    keys::Tape,
    level::{Catalog, Level},
    run::Spec,
};
use futures_util::future::try_join_all;
use jiff::civil::{Date, date};
use tokio::task::spawn_blocking;

use crate::{
    error::{Error, Result},
    store::Store,
};

const WORLD_PREFIX: &str = "world-";
const DAILY: &str = "daily";
/// How far ahead of the server's a player's clock may be at midnight.
const CLOCK_SKEW_SECONDS: u64 = 600;

/// A level, wherever it came from.
pub struct Known {
    pub id: String,
    pub text: String,
    pub level: Arc<Level>,
    pub route: Option<Tape>,
}

/// A course with a board.
pub struct Ranked {
    /// As in `api/boards/{name}`.
    pub name: String,
    pub course: Course,
    /// The id of its first level. Empty for a daily course.
    first_level: String,
}

impl Ranked {
    /// What its board is filed under.
    pub fn version(&self) -> String {
        self.course
            .version()
            .map_or_else(|| self.name.clone(), |version| version.to_string())
    }

    pub fn spec(&self) -> Spec {
        Spec::of(&self.first_level, &self.course)
    }
}

/// Whether `id` would be taken for the board of a world or a day.
pub fn is_reserved(id: &str) -> bool {
    world_number(id).is_some() || day_number(id).is_some()
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Library {
    catalog: Arc<Catalog>,
    store: Store,
}

impl Library {
    /// Stores today's version of every course, so that its runs can be replayed after it changes.
    pub async fn open(catalog: Catalog, store: Store) -> Result<Self> {
        let library = Self {
            catalog: Arc::new(catalog),
            store,
        };
        let levels = library
            .catalog
            .entries()
            .iter()
            .map(|entry| entry.id.clone());
        let worlds = library
            .catalog
            .worlds()
            .map(|number| format!("{WORLD_PREFIX}{number}"));
        for name in levels.chain(worlds) {
            let ranked = library.ranked(&name).await?;
            let texts: Vec<_> = ranked
                .course
                .levels()
                .iter()
                .map(|level| level.to_text())
                .collect();
            library
                .store
                .remember_course(&name, &ranked.version(), texts)
                .await?;
        }
        Ok(library)
    }

    /// The built-in levels and those of `--levels`.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// A level of the catalog, or a published one.
    pub async fn level(&self, id: &str) -> Result<Arc<Known>> {
        let known = if let Some(entry) = self.catalog.get(id) {
            let (level, route) = (entry.level.clone(), entry.route.clone());
            Known {
                id: id.to_owned(),
                text: level.to_text(),
                level,
                route,
            }
        } else {
            let published = self
                .store
                .published_level(id)
                .await?
                .ok_or_else(no_such_level)?;
            let route = published.keys.and_then(|keys| Tape::parse(&keys).ok());
            Known {
                id: published.id,
                level: parse_stored(published.text.clone()).await?,
                text: published.text,
                route,
            }
        };
        Ok(Arc::new(known))
    }

    /// Today's course of the board called `name`.
    pub async fn ranked(&self, name: &str) -> Result<Ranked> {
        if let Some(day) = day_number(name) {
            let (name, first_level) = (format!("{DAILY}-{day}"), String::new());
            return Ok(Ranked {
                name,
                course: Course::Endless(day),
                first_level,
            });
        }
        let (first_level, course) = if let Some(number) = world_number(name) {
            let first = self
                .catalog
                .world(number)
                .next()
                .ok_or_else(no_such_level)?;
            let levels = self.catalog.world(number).map(|entry| entry.level.clone());
            (first.id.as_str(), Course::World(levels.collect()))
        } else if let Some(entry) = self.catalog.get(name) {
            (name, Course::Level(entry.level.clone()))
        } else {
            (name, Course::Level(self.level(name).await?.level.clone()))
        };
        Ok(Ranked {
            name: name.to_owned(),
            course,
            first_level: first_level.to_owned(),
        })
    }

    /// Today's course of the board that a run of `spec` is for, or why there is none.
    pub async fn ranked_for(&self, spec: &Spec) -> Result<Ranked> {
        let name = match spec.mode {
            Mode::Endless if !endless::is_daily(spec.seed) => {
                return Err(Error::invalid("only the daily endless course has a board"));
            }
            Mode::Endless
                if spec.seed > endless::daily_seed(unix_seconds() + CLOCK_SKEW_SECONDS) =>
            {
                return Err(Error::invalid(
                    "the day of this course has not begun; check your device's clock",
                ));
            }
            Mode::Endless => format!("{DAILY}-{}", spec.seed),
            _ if spec.level.is_empty() => {
                return Err(Error::invalid("the run does not say which level it is for"));
            }
            Mode::Race if is_reserved(&spec.level) => return Err(no_such_level()),
            Mode::Race => spec.level.clone(),
            Mode::Campaign => {
                let opens = |&number: &u8| {
                    self.catalog
                        .world(number)
                        .next()
                        .is_some_and(|first| first.id == spec.level)
                };
                let number = self.catalog.worlds().find(opens);
                let number = number.ok_or_else(|| {
                    Error::invalid("a campaign counts only from its world's first level")
                })?;
                format!("{WORLD_PREFIX}{number}")
            }
        };
        self.ranked(&name).await
    }

    /// The course as it was when a run of `spec` was played, if the server can still play that.
    pub async fn as_played(&self, today: &Ranked, spec: &Spec) -> Result<Option<Ranked>> {
        let course = match spec.version {
            Some(version) if spec.version != today.course.version() => {
                let texts = self
                    .store
                    .course_texts(&today.name, &version.to_string())
                    .await?;
                let levels = try_join_all(texts.into_iter().map(parse_stored)).await?;
                match (spec.mode, &levels[..]) {
                    (Mode::Race, [level]) => Course::Level(level.clone()),
                    (Mode::Campaign, [_, ..]) => Course::World(levels.into()),
                    _ => return Ok(None),
                }
            }
            _ => today.course.clone(),
        };
        let (name, first_level) = (today.name.clone(), today.first_level.clone());
        Ok(spec.check(&course).is_ok().then_some(Ranked {
            name,
            course,
            first_level,
        }))
    }
}

fn no_such_level() -> Error {
    Error::not_found("this server has no such level")
}

/// The largest level takes milliseconds to read, which no room's tick should wait for.
async fn parse_stored(text: String) -> Result<Arc<Level>> {
    let level = spawn_blocking(move || Level::parse(&text))
        .await
        .map_err(Error::internal)?;
    let level = level
        .map_err(|faults| Error::invalid(format!("the stored level is faulty: {}", faults[0])));
    level.map(Arc::new)
}

fn world_number(name: &str) -> Option<u8> {
    name.strip_prefix(WORLD_PREFIX)?.parse().ok()
}

/// Reads `daily`, `daily-20820` or `daily-2027-01-02` as days since 1970 began.
fn day_number(name: &str) -> Option<u32> {
    if name == DAILY {
        return Some(endless::daily_seed(unix_seconds()));
    }
    let day = name.strip_prefix(DAILY)?.strip_prefix('-')?;
    day.parse().ok().or_else(|| {
        (day.parse::<Date>().ok()? - date(1970, 1, 1))
            .get_days()
            .try_into()
            .ok()
    })
}

fn unix_seconds() -> u64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs()
}
