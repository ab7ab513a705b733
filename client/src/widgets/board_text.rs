//! How boards and their results are named, and their addresses.

use flagrush_shared::board::{BoardName, date_of_day};
use flagrush_shared::level::Catalog;
use flagrush_shared::track::TrackId;

use crate::platform::http::escape;
use crate::ui;

/// A published level is in no catalog, so it goes by its id here.
pub fn title(board: &BoardName, catalog: &Catalog) -> String {
    match board {
        BoardName::Level(id) => match catalog.get(id) {
            Some(entry) if entry.world.is_some() => format!("{id} {}", entry.level.name),
            Some(entry) if !entry.level.name.is_empty() => entry.level.name.clone(),
            _ => TrackId::parse(id).map_or_else(|| format!("Level {id}"), track_title),
        },
        BoardName::World(number) => format!("World {number} campaign"),
        BoardName::Daily(day) => format!("Daily {}", date_of_day(*day)),
    }
}

fn track_title(track: TrackId) -> String {
    format!("{} track {}", track.grade.name(), track.seed)
}

/// The board of a day's track.
pub fn track_board(day: u32) -> BoardName {
    BoardName::Level(TrackId::of_day(day).to_string())
}

/// A score, or a time in milliseconds.
pub fn result(value: u32, is_scored: bool) -> String {
    if is_scored {
        value.to_string()
    } else {
        ui::time(value)
    }
}

/// Whichever of the two the board ranks by.
pub fn result_on(board: &BoardName, time_ms: u32, score: u32) -> String {
    result(board.figure(time_ms, score), board.is_scored())
}

pub fn board_address(board: &BoardName) -> String {
    format!("scores/{}", escape(&board.to_string()))
}

pub fn watch_address(run: &str) -> String {
    format!("replay/{}", escape(run))
}

pub fn ghost_address(run: &str) -> String {
    format!("{}/race", watch_address(run))
}

/// Where a run on this board is raced as a ghost. Campaigns and past days are only watched.
pub fn race_address(board: &BoardName, run: &str, today: u32) -> Option<String> {
    let can_be_raced = !board.is_scored() || *board == BoardName::Daily(today);
    can_be_raced.then(|| ghost_address(run))
}
