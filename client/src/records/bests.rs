//! The player's best result on each course, as this browser knows it.

use flagrush_shared::course::{Course, Mode, endless};
use flagrush_shared::run::Run;
use serde::{Deserialize, Serialize};

/// Past this the oldest goes, but never one on a course that the game comes with.
const COURSES: usize = 400;

/// What a best is filed under. A changed level is a new course; random endless courses are one.
pub fn course_key(course: &Course) -> String {
    match (course, course.version()) {
        (_, Some(version)) => version.to_string(),
        (&Course::Endless(seed), _) if endless::is_daily(seed) => format!("daily-{seed}"),
        _ => "endless".into(),
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Best {
    /// From [`course_key`].
    pub course: String,
    /// A race's time in milliseconds, or else the score.
    pub figure: u32,
    pub coins: u32,
    /// The columns that an endless run covered.
    pub distance: u32,
    /// Whether it is kept however old it gets.
    pub lasting: bool,
}

impl Best {
    /// None unless the run has a result: a race needs the flagpole, the others only an end.
    pub fn of(run: &Run, lasting: bool) -> Option<Best> {
        let figure = match run.mode() {
            Mode::Race => run.time_ms()?,
            Mode::Campaign | Mode::Endless => run.is_over().then(|| run.score())?,
        };
        let distance = if run.mode() == Mode::Endless {
            run.distance()
        } else {
            0
        };
        Some(Best {
            course: course_key(run.course()),
            figure,
            coins: run.coins(),
            distance,
            lasting,
        })
    }

    /// As boards rank: by figure, then by more coins, then by who was first.
    pub fn loses_to(&self, figure: u32, coins: u32, scored: bool) -> bool {
        if figure == self.figure {
            coins > self.coins
        } else {
            (figure > self.figure) == scored
        }
    }
}

/// The least recently improved first.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bests(Vec<Best>);

impl Bests {
    pub fn all(&self) -> &[Best] {
        &self.0
    }

    pub fn get(&self, course: &str) -> Option<&Best> {
        self.0.iter().find(|best| best.course == course)
    }

    /// Keeps `new` if it is the best on its course, and says whether it was.
    pub fn offer(&mut self, new: &Best, scored: bool) -> bool {
        let is_best = self
            .get(&new.course)
            .is_none_or(|old| old.loses_to(new.figure, new.coins, scored));
        if is_best {
            self.0.retain(|old| old.course != new.course);
            self.0.push(new.clone());
        }
        is_best
    }

    /// Takes out a best that there is no room for, if there is one.
    pub fn evict(&mut self) -> Option<Best> {
        let oldest = self.0.iter().position(|best| !best.lasting)?;
        (self.0.len() > COURSES).then(|| self.0.remove(oldest))
    }
}

#[cfg(test)]
mod tests {
    use flagrush_shared::keys::Tape;
    use flagrush_shared::level::Catalog;

    use super::*;

    fn best(course: &str, figure: u32, coins: u32) -> Best {
        Best {
            course: course.into(),
            figure,
            coins,
            distance: 0,
            lasting: false,
        }
    }

    #[test]
    fn bests_rank_as_boards_do() {
        let mut bests = Bests::default();
        let times = [(900, 1), (950, 9), (900, 1), (900, 2), (800, 0)];
        assert_eq!(
            times.map(|(time, coins)| bests.offer(&best("a", time, coins), false)),
            [true, false, false, true, true]
        );
        assert_eq!(
            [500, 400, 600].map(|score| bests.offer(&best("w", score, 0), true)),
            [true, false, true]
        );
        assert_eq!(
            bests
                .all()
                .iter()
                .map(|best| best.figure)
                .collect::<Vec<_>>(),
            [800, 600]
        );
    }

    #[test]
    fn the_oldest_best_makes_room_unless_it_is_lasting() {
        let mut bests = Bests::default();
        bests.offer(
            &Best {
                lasting: true,
                ..best("built-in", 1, 0)
            },
            false,
        );
        for course in 1..COURSES {
            bests.offer(&best(&course.to_string(), 1, 0), false);
        }
        assert!(bests.evict().is_none());
        bests.offer(&best("new", 1, 0), false);
        assert_eq!(bests.evict().unwrap().course, "1");
    }

    #[test]
    fn only_a_run_with_a_result_can_be_a_best() {
        let level = Catalog::built_in().entries()[0].level.clone();
        let idle = Tape::parse("100000 -").unwrap();
        assert!(Best::of(&Run::replay(Course::Level(level.clone()), &idle), true).is_none());
        assert!(Best::of(&Run::replay(Course::World([level].into()), &idle), true).is_some());
        assert!(Best::of(&Run::new(Course::Endless(1)), true).is_none());
        assert!(
            Best::of(&Run::replay(Course::Endless(1), &idle), true)
                .unwrap()
                .distance
                > 0
        );
    }

    #[test]
    fn random_endless_courses_share_a_best_and_days_do_not() {
        let key = |seed| course_key(&Course::Endless(seed));
        assert_eq!(key(endless::random_seed(1)), key(endless::random_seed(2)));
        assert_ne!(key(20_000), key(20_001));
    }
}
