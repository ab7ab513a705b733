//! A jump pressed just after running off a ledge is moved back to the last tick on the ground.
//!
//! This is input handling, not a rule: the keys that result are ones that a punctual player could
//! have pressed, and nothing that replays them needs to know.

use super::Run;
use crate::{
    keys::{Keys, Tape},
    sim::{Activity, Event, EventKind, Power},
};

pub const LATE_JUMP_TICKS: u32 = 4;

/// Everything that hitting or collecting something changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Possessions {
    points: u32,
    health: u8,
    power: Power,
    has_air_jump: bool,
    deaths: u32,
    stage: usize,
}

impl Possessions {
    fn of(run: &Run) -> Possessions {
        Possessions {
            points: run.state.sim.points,
            health: run.racer().health,
            power: run.racer().power,
            has_air_jump: run.racer().has_air_jump,
            deaths: run.deaths(),
            stage: run.stage(),
        }
    }
}

/// Watches a run for the moments in which a jump can still be moved back.
#[derive(Debug, Clone, Default)]
pub struct LedgeWindow {
    /// The ticks that had been played when the racer was last on the ground.
    last_grounded: Option<(u32, Possessions)>,
    is_open: bool,
}

impl LedgeWindow {
    /// Call it after each tick, with the number played on the caller's own clock.
    pub fn observe(&mut self, run: &Run, played: u32) {
        let (racer, possessions) = (run.racer(), Possessions::of(run));
        let is_free =
            racer.activity == Activity::Free && !run.is_over() && run.interlude().is_none();
        let is_falling = is_free && !racer.body.grounded && racer.body.vy > 0 && racer.body.vx != 0;
        self.is_open = is_falling
            && (self.last_grounded)
                .is_some_and(|(tick, had)| played <= tick + LATE_JUMP_TICKS && had == possessions);
        if !self.is_open {
            self.last_grounded = (is_free && racer.body.grounded).then_some((played, possessions));
        }
    }

    /// The tick whose keys would get a jump that is pressed now, if there is one.
    pub fn takeoff(&self) -> Option<u32> {
        Some(self.last_grounded.filter(|_| self.is_open)?.0)
    }

    /// Whether an event of the replayed ticks is one that they cannot have had the first time.
    pub fn is_new(event: &Event) -> bool {
        use EventKind::*;
        !matches!(
            event.kind,
            Swung | Cracked | Checkpoint(_) | Tell(_) | Thrown(_) | Fizzled(_) | LedgeFell
        )
    }
}

/// What is left after a tick of the gap between a late jump's picture and its true place. At this
/// rate the racer rises as in any other jump.
pub const fn ease_late_jump((x, y): (i64, i64)) -> (i64, i64) {
    (x * 4 / 5, y * 4 / 5)
}

/// Plays a run and records its tape, allowing late jumps.
#[derive(Clone, Default)]
pub struct LateJumps {
    window: LedgeWindow,
    on_the_ground: Option<Run>,
}

impl LateJumps {
    /// Moves a jump among `keys` back, if it is late. Gives whether it did. Call it before the tick.
    pub fn forgive(
        &mut self,
        run: &mut Run,
        tape: &mut Tape,
        keys: Keys,
        events: &mut Vec<Event>,
    ) -> bool {
        self.window.observe(run, run.tick());
        if run.racer().body.grounded {
            self.on_the_ground = Some(run.clone());
        }
        let Some(takeoff) = self.window.takeoff().filter(|_| keys.has(Keys::JUMP)) else {
            return false;
        };
        let Some(earlier) = self.on_the_ground.take() else {
            return false;
        };
        let mut since: Vec<Keys> = (takeoff..run.tick()).map(|tick| tape.at(tick)).collect();
        since[0] = since[0] | Keys::JUMP;
        *run = earlier;
        tape.truncate(takeoff);
        let mut replayed = Vec::new();
        for keys in since {
            tape.push(keys);
            run.step_with_events(keys, &mut replayed);
        }
        events.extend(replayed.into_iter().filter(LedgeWindow::is_new));
        true
    }
}
