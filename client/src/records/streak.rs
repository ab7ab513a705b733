//! The days in a row on which the player has finished that day's track.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Streak {
    last_day: u32,
    days: u32,
}

impl Streak {
    /// After a finish on `today`. A clock that was a day fast changes nothing.
    pub fn extended(self, today: u32) -> Self {
        if self.includes(today) {
            return self;
        }
        Self {
            last_day: today,
            days: self.days_on(today) + 1,
        }
    }

    pub fn includes(self, today: u32) -> bool {
        (today..=today + 1).contains(&self.last_day)
    }

    /// It stands until a whole day has been missed.
    pub fn days_on(self, today: u32) -> u32 {
        if self.last_day.abs_diff(today) <= 1 {
            self.days
        } else {
            0
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(days: &[u32]) -> Streak {
        (days.iter()).fold(Streak::default(), |streak, &day| streak.extended(day))
    }

    #[test]
    fn each_day_counts_once_until_one_is_missed() {
        let streak = after(&[100, 101, 101, 102]);
        assert_eq!([102, 103, 104].map(|day| streak.days_on(day)), [3, 3, 0]);
        assert_eq!([102, 103].map(|day| streak.includes(day)), [true, false]);
        assert_eq!(streak.extended(104).days_on(104), 1);
    }

    #[test]
    fn a_wrong_clock_neither_ends_a_streak_nor_blocks_the_next() {
        assert_eq!(after(&[100, 101, 100]).days_on(101), 2);
        assert_eq!(after(&[900, 100, 101]).days_on(101), 2);
    }
}
