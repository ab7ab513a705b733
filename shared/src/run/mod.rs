//! A run: a pure function of its course and the keys held on each tick.
//!
//! Rooms, prediction, ghosts, replays, bots and the checker all play through [`Run::step`].

mod late_jump;
mod modes;
mod party;
mod queries;
mod recording;
mod snapshot;
mod spec;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    course::{Course, endless},
    keys::{Keys, Tape},
    level::{Area, Level, TILE, column_at},
    sim::{Environment, Event, Propulsion, Sim, SpareLife},
};

pub use late_jump::{LATE_JUMP_TICKS, LateJumps, LedgeWindow, ease_late_jump};
pub use modes::{CLEAR_POINTS, CLOCK_POINTS, ENDLESS_COIN_POINTS, LIVES, TICKS_PER_CLOCK_UNIT};
pub use party::BestUnhelped;
use party::Struggle;
pub use queries::Summary;
pub use recording::Recording;
pub use spec::{RULES_VERSION, Spec, SpecError};

/// How a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// At the flagpole of a race, or the last one of a campaign.
    Finished { time_ms: u32 },
    /// A race's clock ran out.
    OutOfTime,
    /// A campaign's last life, or an endless run's only one, was lost.
    OutOfLives,
}

/// A campaign's pause at a flagpole or a death. It takes no ticks: see [`Run::proceed`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interlude {
    /// The score already includes [`Run::clear_bonus`].
    Cleared,
    LifeLost,
}

/// Everything about a run that ticks change. With its course, it restores the run exactly.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    sim: Sim,
    tick: u32,
    /// The index of the level being played, and the tick on which this attempt at it began.
    stage: u8,
    stage_began: u32,
    deaths: u32,
    interlude: Option<Interlude>,
    outcome: Option<Outcome>,
    struggle: Struggle,
}

/// Cheap to clone: the course is shared.
#[derive(Debug, Clone)]
pub struct Run {
    course: Course,
    /// The part of an endless course around the racer.
    window: Option<EndlessWindow>,
    state: Snapshot,
}

#[derive(Debug, Clone)]
struct EndlessWindow {
    piece: i32,
    pace: i64,
    area: Arc<Area>,
}

impl Run {
    pub fn new(course: Course) -> Run {
        let on_the_floor = i64::from(endless::FLOOR_ROW - 1) * TILE;
        let start = (course.levels().first()).map_or(
            (i64::from(endless::START_COLUMN) * TILE, on_the_floor),
            |level| level.start,
        );
        let spare_life = match course {
            Course::World(_) => SpareLife::OnOffer,
            _ => SpareLife::NotOffered,
        };
        let state = Snapshot {
            sim: Sim::new(start, spare_life),
            tick: 0,
            stage: 0,
            stage_began: 0,
            deaths: 0,
            interlude: None,
            outcome: None,
            struggle: Struggle::default(),
        };
        Run::resume(course, state)
    }

    fn resume(course: Course, state: Snapshot) -> Run {
        let mut run = Run {
            course,
            window: None,
            state,
        };
        run.slide_window();
        run
    }

    pub fn race(level: Arc<Level>) -> Run {
        Run::new(Course::Level(level))
    }

    /// Plays a whole tape, or as much of it as comes before the run ends.
    pub fn replay(course: Course, tape: &Tape) -> Run {
        let mut run = Run::new(course);
        for keys in tape.iter() {
            if run.is_over() {
                break;
            }
            run.step(keys);
        }
        run
    }

    /// Plays one tick. Once the run is over this does nothing.
    #[inline]
    pub fn step(&mut self, keys: Keys) {
        self.advance(keys, None);
    }

    /// The same, adding what happened to `events`.
    pub fn step_with_events(&mut self, keys: Keys, events: &mut Vec<Event>) {
        self.advance(keys, Some(events));
    }

    fn advance(&mut self, keys: Keys, mut events: Option<&mut Vec<Event>>) {
        if self.is_over() {
            return;
        }
        self.proceed();
        self.state.tick += 1;
        let (before, is_dead) = (self.racer().activity, self.racer().is_dead());
        let environment = Environment {
            safe_respawn: is_dead.then(|| self.safe_respawn()).flatten(),
            ..environment(&self.course, &self.window, &self.state)
        };
        let outcome = self
            .state
            .sim
            .step(environment, keys, events.as_deref_mut());
        self.apply_mode_rules(outcome, events.as_deref_mut());
        if matches!(self.course, Course::Party(_)) {
            self.apply_party_rules(before, events);
        }
        self.slide_window();
    }

    fn slide_window(&mut self) {
        let Course::Endless(seed) = self.course else {
            return;
        };
        let piece = endless::piece_at(column_at(self.state.sim.racer.body.x));
        if self
            .window
            .as_ref()
            .is_none_or(|window| window.piece != piece)
        {
            let area = Arc::new(endless::window(seed, piece));
            self.state.sim.changes.forget_left_of(area.first_column);
            self.window = Some(EndlessWindow {
                piece,
                pace: endless::pace(piece),
                area,
            });
        }
    }
}

/// Takes a run's parts, so that the state can be changed while the environment is held.
#[inline]
fn environment<'a>(
    course: &'a Course,
    window: &'a Option<EndlessWindow>,
    state: &Snapshot,
) -> Environment<'a> {
    if let Some(window) = window {
        return Environment {
            level: None,
            area: &window.area,
            propulsion: Propulsion::Auto(window.pace),
            safe_respawn: None,
        };
    }
    let level = &course.levels()[usize::from(state.stage)];
    Environment {
        level: Some(level),
        area: &level.areas[usize::from(state.sim.racer.area)],
        safe_respawn: None,
        propulsion: if course.mode().is_race() {
            Propulsion::KeysAndCoins
        } else {
            Propulsion::Keys
        },
    }
}
