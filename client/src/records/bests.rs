//! The player's best result on each course, as this browser knows it.

use flagrush_shared::board::{RunResult, sort_key};
use flagrush_shared::course::{Course, Mode, endless};
use flagrush_shared::run::Run;
use serde::{Deserialize, Serialize};

/// Past this the least recently improved best goes, but never one on a built-in course.
const MAX_COURSES: usize = 400;

/// The key that all random endless courses share.
pub const RANDOM_ENDLESS: &str = "endless";

/// What a best is stored under. A changed level is a new course.
pub fn course_key(course: &Course) -> String {
    match (course, course.version()) {
        (_, Some(version)) => version.to_string(),
        (&Course::Endless(seed), _) if endless::is_daily(seed) => format!("daily-{seed}"),
        _ => RANDOM_ENDLESS.into(),
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Best {
    /// From [`course_key`].
    pub course: String,
    /// A race's time in milliseconds, or else the score.
    #[serde(rename = "figure")]
    pub result: u32,
    pub coins: u32,
    /// The columns that an endless run covered.
    pub distance: u32,
    /// Whether it is never evicted.
    #[serde(rename = "lasting")]
    pub is_permanent: bool,
    /// Higher for a best that was improved later.
    #[serde(default)]
    pub sequence: u32,
}

impl Best {
    /// None unless the run has a result.
    pub fn of(run: &Run) -> Option<Best> {
        let result = RunResult::of(run).ok()?.figure();
        let is_endless = run.mode() == Mode::Endless;
        Some(Best {
            course: course_key(run.course()),
            result,
            coins: run.coins(),
            distance: if is_endless { run.distance() } else { 0 },
            ..Best::default()
        })
    }

    /// Whether this replaces `old` as the best. A tie does not, and nor does a score of 0.
    pub fn beats(&self, old: Option<&Best>, is_scored: bool) -> bool {
        let key = |best: &Best| sort_key(is_scored, best.result, best.coins);
        !(is_scored && self.result == 0) && old.is_none_or(|old| key(self) < key(old))
    }
}

/// The best to remove before one on a new course is added to `all`, if there is no room.
pub fn to_evict(all: &[Best]) -> Option<&Best> {
    let evictable = all.iter().filter(|best| !best.is_permanent);
    evictable
        .min_by_key(|best| best.sequence)
        .filter(|_| all.len() >= MAX_COURSES)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best(result: u32, coins: u32) -> Best {
        Best {
            result,
            coins,
            ..Best::default()
        }
    }

    #[test]
    fn bests_rank_as_boards_do() {
        let old = best(900, 1);
        let others = [(950, 9), (900, 1), (900, 2), (800, 0)];
        let beats = |is_scored| {
            others.map(|(result, coins)| best(result, coins).beats(Some(&old), is_scored))
        };
        assert_eq!(beats(false), [false, false, true, true]);
        assert_eq!(beats(true), [true, false, true, false]);
    }

    #[test]
    fn a_first_result_is_a_best_unless_it_is_a_score_of_zero() {
        assert!(best(1, 0).beats(None, true) && best(900, 0).beats(None, false));
        assert!(!best(0, 0).beats(None, true));
    }

    #[test]
    fn the_oldest_best_makes_room_unless_it_is_permanent() {
        let numbered = |sequence| Best {
            sequence,
            is_permanent: sequence == 0,
            ..Best::default()
        };
        let all: Vec<_> = (0..MAX_COURSES as u32).rev().map(numbered).collect();
        assert!(to_evict(&all[1..]).is_none());
        assert_eq!(to_evict(&all).unwrap().sequence, 1);
    }

    #[test]
    fn random_endless_courses_share_a_best_and_days_do_not() {
        let key = |seed| course_key(&Course::Endless(seed));
        assert_eq!(key(endless::random_seed(1)), key(endless::random_seed(2)));
        assert_ne!(key(20_000), key(20_001));
    }
}
