//! Finds levels and courses by name: built in, added by the host, or published by players.

mod board_name;

use std::sync::Arc;

use flagrush_shared::{
    course::{Course, Mode, endless},
    keys::Tape,
    level::{Catalog, Entry, Level},
    protocol::api::LevelText,
    run::Spec,
};
use futures_util::future::try_join_all;
use tokio::task::spawn_blocking;

pub use self::board_name::BoardName;
use self::board_name::day_in;
use crate::{
    error::{Error, Result},
    store::Store,
};

/// How far ahead of the server's a player's clock may be at midnight.
const CLOCK_SKEW_SECONDS: u64 = 600;

/// A level, wherever it came from.
pub struct Known {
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
            .map(|entry| BoardName::Level(&entry.id));
        for name in levels.chain(library.catalog.worlds().map(BoardName::World)) {
            let ranked = library.ranked(name).await?;
            let texts = ranked
                .course
                .levels()
                .iter()
                .map(|level| level.to_text())
                .collect();
            library
                .store
                .remember_course(&ranked.name, &ranked.version(), texts)
                .await?;
        }
        Ok(library)
    }

    /// The built-in levels and those of `--levels`.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The file and route of a level of the catalog, or of a published one.
    pub async fn text(&self, id: &str) -> Result<LevelText> {
        match self.catalog.get(id) {
            Some(entry) => Ok(text_of(entry)),
            None => (self.store.published_level(id).await?).ok_or_else(no_such_level),
        }
    }

    /// The same, ready to be played.
    pub async fn level(&self, id: &str) -> Result<Arc<Known>> {
        let (level, route) = match self.catalog.get(id) {
            Some(entry) => (entry.level.clone(), entry.route.clone()),
            None => {
                let LevelText { text, keys, .. } = self.text(id).await?;
                let route = keys.and_then(|keys| Tape::parse(&keys).ok());
                (parse_stored(text).await?, route)
            }
        };
        Ok(Arc::new(Known { level, route }))
    }

    /// What today's board of this name is filed under. Unlike [`Self::ranked`], it reads no level.
    pub async fn version(&self, name: BoardName<'_>) -> Result<String> {
        match name {
            BoardName::Level(id) if self.catalog.get(id).is_none() => {
                (self.store.published_version(id).await?).ok_or_else(no_such_level)
            }
            _ => Ok(self.ranked(name).await?.version()),
        }
    }

    /// Today's course of a board.
    pub async fn ranked(&self, name: BoardName<'_>) -> Result<Ranked> {
        let (first_level, course) = match name {
            BoardName::Day(day) => ("", Course::Endless(day)),
            BoardName::World(number) => {
                let first = self
                    .catalog
                    .world(number)
                    .next()
                    .ok_or_else(no_such_level)?;
                let levels = self.catalog.world(number).map(|entry| entry.level.clone());
                (first.id.as_str(), Course::World(levels.collect()))
            }
            BoardName::Level(id) => (id, Course::Level(self.level(id).await?.level.clone())),
        };
        Ok(Ranked {
            name: name.to_string(),
            course,
            first_level: first_level.to_owned(),
        })
    }

    /// The board that a run of `spec` is for, or why there is none.
    pub fn board_of<'a>(&self, spec: &'a Spec) -> Result<BoardName<'a>> {
        let opens = |&world: &u8| {
            self.catalog
                .world(world)
                .next()
                .is_some_and(|first| first.id == spec.level)
        };
        let board = match spec.mode {
            Mode::Endless if !endless::is_daily(spec.seed) => {
                Err("only the daily endless course has a board")
            }
            Mode::Endless if spec.seed > day_in(CLOCK_SKEW_SECONDS) => {
                Err("the day of this course has not begun")
            }
            Mode::Endless => Ok(BoardName::Day(spec.seed)),
            _ if spec.level.is_empty() => Err("the run does not say which level it is for"),
            Mode::Race => Ok(BoardName::Level(&spec.level)),
            Mode::Campaign => {
                let world = self.catalog.worlds().find(opens).map(BoardName::World);
                world.ok_or("a campaign counts only from its world's first level")
            }
        };
        board.map_err(Error::invalid)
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

pub fn text_of(entry: &Entry) -> LevelText {
    LevelText {
        id: entry.id.clone(),
        text: entry.level.to_text(),
        keys: entry.route.as_ref().map(ToString::to_string),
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
