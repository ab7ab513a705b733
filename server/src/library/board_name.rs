//! What boards are called in addresses.

use std::{fmt, time::SystemTime};

use flagrush_shared::course::endless;
use jiff::civil::{Date, date};

#[derive(Clone, Copy)]
pub enum BoardName<'a> {
    /// A level's id.
    Level(&'a str),
    /// `world-1`.
    World(u8),
    /// In days since 1970 began: `daily-20820` or `daily-2027-01-02`, and `daily` for today.
    Day(u32),
}

impl<'a> BoardName<'a> {
    pub fn parse(name: &'a str) -> Self {
        let special = match name.split_once('-') {
            Some(("world", number)) => number.parse().ok().map(Self::World),
            Some(("daily", day)) => day
                .parse()
                .ok()
                .or_else(|| days_since_1970(day))
                .map(Self::Day),
            _ => (name == "daily").then(|| Self::Day(day_in(0))),
        };
        special.unwrap_or(Self::Level(name))
    }
}

impl fmt::Display for BoardName<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Level(id) => out.write_str(id),
            Self::World(number) => write!(out, "world-{number}"),
            Self::Day(day) => write!(out, "daily-{day}"),
        }
    }
}

/// The UTC day that it will be in so many seconds.
pub fn day_in(seconds: u64) -> u32 {
    endless::daily_seed(
        SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_secs()
            + seconds,
    )
}

fn days_since_1970(day: &str) -> Option<u32> {
    (day.parse::<Date>().ok()? - date(1970, 1, 1))
        .get_days()
        .try_into()
        .ok()
}
