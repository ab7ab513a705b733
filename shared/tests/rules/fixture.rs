//! Small levels drawn in a test, and runs played on them.

use std::sync::Arc;

use flagrush_shared::{
    course::Course,
    keys::{Keys, Tape},
    level::{Level, ROWS},
    run::Run,
    sim::{Actor, Event, EventKind, Kind},
};
use proptest::test_runner::{Config, RngSeed};

const COLUMNS: usize = 60;

/// Fills `rows` out to a grid. The last row is the floor, and is ground where it is not drawn.
pub fn grid(rows: &[&str]) -> String {
    let width = rows
        .iter()
        .map(|row| row.len() + 4)
        .fold(COLUMNS, usize::max);
    let (floor, above) = rows.split_last().unwrap();
    let sky = format!("{:.<width$}\n", "").repeat(ROWS - 1 - rows.len());
    let drawn: String = above
        .iter()
        .map(|row| format!("{row:.<width$}\n"))
        .collect();
    let bedrock = floor.replace(|glyph| glyph != '.', "#");
    format!("{sky}{drawn}{floor:#<width$}\n{bedrock:#<width$}\n")
}

/// A grid with a flagpole two columns from its end.
pub fn text(rows: &[&str]) -> String {
    let mut text = grid(rows);
    let pole = text.find('\n').unwrap() - 2;
    text.replace_range(pole..=pole, "|");
    text
}

pub fn level(text: &str) -> Arc<Level> {
    Arc::new(Level::parse(text).unwrap_or_else(|faults| panic!("{faults:?} in\n{text}")))
}

/// Property tests draw the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A run, and everything that has happened in it.
#[derive(Clone)]
pub struct Play {
    pub run: Run,
    pub events: Vec<Event>,
}

impl Play {
    pub fn on(course: Course) -> Play {
        Play {
            run: Run::new(course),
            events: Vec::new(),
        }
    }

    pub fn race(rows: &[&str]) -> Play {
        Play::on(Course::Level(level(&text(rows))))
    }

    pub fn hunt(rows: &[&str]) -> Play {
        Play::on(Course::Level(level(&format!(
            "style: hunter\n{}",
            text(rows)
        ))))
    }

    pub fn campaign(texts: &[&str]) -> Play {
        Play::on(Course::World(
            texts.iter().map(|text| level(text)).collect(),
        ))
    }

    pub fn step(&mut self, keys: Keys) {
        self.run.step_with_events(keys, &mut self.events);
    }

    /// Plays keys text, with commas for line ends.
    pub fn press(&mut self, script: &str) -> &mut Play {
        let tape = Tape::parse(&script.replace(',', "\n")).unwrap();
        tape.iter().for_each(|keys| self.step(keys));
        self
    }

    /// Plays whatever `policy` picks until `done`, which has to come within a few minutes.
    #[track_caller]
    pub fn steer(&mut self, policy: impl Fn(&Run) -> Keys, done: impl Fn(&Play) -> bool) {
        for _ in 0..10_000 {
            if done(self) {
                return;
            }
            self.step(policy(&self.run));
        }
        panic!(
            "never got there: {:?} among {:?}",
            self.run.racer(),
            self.run.actors()
        );
    }

    #[track_caller]
    pub fn hold(&mut self, keys: Keys, done: impl Fn(&Play) -> bool) {
        self.steer(|_| keys, done);
    }

    /// Holds `keys` until `event` happens once more.
    #[track_caller]
    pub fn until(&mut self, keys: Keys, event: EventKind) {
        let so_far = self.count(event);
        self.hold(keys, |play| play.count(event) > so_far);
    }

    pub fn count(&self, kind: EventKind) -> usize {
        self.events
            .iter()
            .filter(|event| event.kind == kind)
            .count()
    }

    pub fn has_beaten(&self, beaten: Kind) -> bool {
        let is_it =
            |event: &Event| matches!(event.kind, EventKind::Beaten { kind, .. } if kind == beaten);
        self.events.iter().any(is_it)
    }

    #[track_caller]
    pub fn actor(&self, kind: Kind) -> Actor {
        *self
            .run
            .actors()
            .iter()
            .find(|actor| actor.kind == kind)
            .expect("awake")
    }
}
