//! Which board is which.

use std::fmt;

use flagrush_shared::course::{Course, Mode, endless};
use flagrush_shared::level::Catalog;
use flagrush_shared::run::Spec;

use crate::ui;

const DAY_MS: f64 = 86_400_000.0;

/// It prints as its name in addresses.
#[derive(Clone, Debug, PartialEq)]
pub enum Board {
    /// Best times on a built-in, added or published level.
    Level(String),
    /// High scores of a world's campaign.
    World(u8),
    /// High scores on the endless course of a UTC day, counted from 1970.
    Daily(u32),
}

/// The UTC day by this device's clock.
pub fn today() -> u32 {
    endless::daily_seed((js_sys::Date::now() / 1000.0) as u64)
}

impl Board {
    pub fn parse(name: &str) -> Board {
        let day = |day: &str| {
            day.parse()
                .ok()
                .or_else(|| day_of_date(day))
                .filter(|&day| endless::is_daily(day))
        };
        let board = match name.split_once('-') {
            Some(("world", number)) => number.parse().ok().map(Board::World),
            Some(("daily", rest)) => day(rest).map(Board::Daily),
            _ => (name == "daily").then(|| Board::Daily(today())),
        };
        board.unwrap_or_else(|| Board::Level(name.into()))
    }

    /// None for a random endless course, and for a campaign that skipped its world's first level.
    pub fn of(spec: &Spec, catalog: &Catalog) -> Option<Board> {
        match spec.mode {
            Mode::Race => Some(Board::Level(spec.level.clone())),
            Mode::Endless => endless::is_daily(spec.seed).then_some(Board::Daily(spec.seed)),
            Mode::Campaign => {
                let world = catalog.get(&spec.level)?.world?;
                (catalog.world(world).next()?.id == spec.level).then_some(Board::World(world))
            }
        }
    }

    /// Its course today, unless that is a published level.
    pub fn course(&self, catalog: &Catalog) -> Option<Course> {
        match self {
            Board::Level(id) => Some(Course::Level(catalog.get(id)?.level.clone())),
            Board::Daily(day) => Some(Course::Endless(*day)),
            Board::World(number) => {
                let level = catalog.world(*number).next()?.id.clone();
                Spec {
                    mode: Mode::Campaign,
                    level,
                    ..Spec::default()
                }
                .course(catalog)
                .ok()
            }
        }
    }

    /// Whether it ranks by score and not by time.
    pub fn is_scored(&self) -> bool {
        !matches!(self, Board::Level(_))
    }

    /// Whichever of the two it ranks by.
    pub fn figure(&self, time_ms: u32, score: u32) -> u32 {
        if self.is_scored() { score } else { time_ms }
    }

    /// A time or a score, as this board shows it.
    pub fn print(&self, figure: u32) -> String {
        print_figure(figure, self.is_scored())
    }

    /// A published level is in no catalog, and goes by its id here.
    pub fn title(&self, catalog: &Catalog) -> String {
        match self {
            Board::Level(id) => match catalog.get(id) {
                Some(entry) if entry.world.is_some() => format!("{id} {}", entry.level.name),
                Some(entry) if !entry.level.name.is_empty() => entry.level.name.clone(),
                _ => format!("Level {id}"),
            },
            Board::World(number) => format!("World {number} campaign"),
            Board::Daily(day) => format!("Daily {}", date_of_day(*day)),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Board::Level(id) => out.write_str(id),
            Board::World(number) => write!(out, "world-{number}"),
            Board::Daily(day) => write!(out, "daily-{day}"),
        }
    }
}

pub fn print_figure(figure: u32, scored: bool) -> String {
    if scored {
        figure.to_string()
    } else {
        ui::time(figure)
    }
}

/// Such as `2027-01-31`.
fn date_of_day(day: u32) -> String {
    js_sys::Date::new(&(f64::from(day) * DAY_MS).into())
        .to_iso_string()
        .slice(0, 10)
        .into()
}

fn day_of_date(date: &str) -> Option<u32> {
    let day = js_sys::Date::parse(date) / DAY_MS;
    (date.len() == "2027-01-31".len() && day >= 0.0).then_some(day as u32)
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn each_run_finds_its_board() {
        let catalog = Catalog::built_in();
        let board = |mode, level: &str, seed| {
            Board::of(
                &Spec {
                    mode,
                    level: level.into(),
                    seed,
                    ..Spec::default()
                },
                &catalog,
            )
            .map(|board| board.to_string())
        };
        assert_eq!(board(Mode::Race, "1-3", 0).as_deref(), Some("1-3"));
        assert_eq!(board(Mode::Campaign, "1-1", 0).as_deref(), Some("world-1"));
        assert_eq!(board(Mode::Campaign, "1-2", 0), None);
        assert_eq!(
            board(Mode::Endless, "", 20_000).as_deref(),
            Some("daily-20000")
        );
        assert_eq!(board(Mode::Endless, "", endless::random_seed(7)), None);
    }

    #[test]
    fn board_names_read_back() {
        for board in [
            Board::Level("1-3".into()),
            Board::Level("world-tour".into()),
            Board::World(2),
            Board::Daily(20_000),
        ] {
            assert_eq!(Board::parse(&board.to_string()), board);
        }
    }
}
