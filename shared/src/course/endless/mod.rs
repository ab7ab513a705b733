//! The endless course: a row of pieces, each a pure function of the seed and its number.
//!
//! A run holds only the few pieces around the racer, so memory stays flat, and a snapshot needs
//! none of them. Every piece begins and ends on level ground, so any two fit together.

mod obstacles;

use crate::level::{Area, PX, Theme};

pub const PIECE_COLUMNS: i32 = 48;
/// From this piece on there is no ground, so every run ends, after about twelve minutes.
pub const LAST_PIECE: i32 = 300;
/// The top row of the ground.
pub const FLOOR_ROW: i32 = 13;
pub const START_COLUMN: i32 = 6;

/// Seeds below this are days; see [`daily_seed`].
const FIRST_RANDOM_SEED: u32 = 1 << 20;
const PIECES_BEHIND: i32 = 1;
const PIECES_AHEAD: i32 = 2;
const PIECES_PER_THEME: i32 = 5;
const THEMES: [Theme; 8] = [
    Theme::Overworld,
    Theme::Valley,
    Theme::Orchard,
    Theme::Dusk,
    Theme::Graveyard,
    Theme::Underground,
    Theme::Fortress,
    Theme::Sky,
];

/// The seed of the course that everyone plays on a UTC day: the days since 1970 began.
pub const fn daily_seed(unix_seconds: u64) -> u32 {
    (unix_seconds / 86_400) as u32
}

/// A seed that is no day's, from any random number.
pub const fn random_seed(random: u32) -> u32 {
    random | FIRST_RANDOM_SEED
}

pub const fn is_daily(seed: u32) -> bool {
    seed < FIRST_RANDOM_SEED
}

pub const fn piece_at(column: i32) -> i32 {
    column.div_euclid(PIECE_COLUMNS)
}

/// How far the racer moves in a tick: 5 px at first, and about 1 px more each minute.
pub fn pace(piece: i32) -> i64 {
    // A speed that rises evenly with time rises with the square root of the distance.
    let squared = 25 * PX * PX + i64::from(piece) * (13 * PX * PX / 15);
    squared.isqrt()
}

pub const fn theme_at(column: i32) -> Theme {
    THEMES[(piece_at(column) / PIECES_PER_THEME).unsigned_abs() as usize % THEMES.len()]
}

/// The part of the course around `piece`.
pub fn window(seed: u32, piece: i32) -> Area {
    let first = (piece - PIECES_BEHIND).max(0);
    let mut area = Area::blank(0, theme_at(piece * PIECE_COLUMNS), 0);
    area.first_column = first * PIECE_COLUMNS;
    for piece in first..=piece + PIECES_AHEAD {
        area.columns.extend(obstacles::piece(seed, piece));
    }
    area
}
