//! What the checker makes of a draft, worked out a slice at a time.

use std::sync::Arc;

use flagrush_shared::keys::Tape;
use flagrush_shared::level::{Cell, Draft, Level, PX, Problem, TILE};
use flagrush_shared::run::Run;
use flagrush_shared::search::{Check, Route, Verdict};

/// A point of the drawn route for every this many ticks.
const TICKS_PER_POINT: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// It stops the level from being played or finished.
    Fault,
    Note,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    pub severity: Severity,
    pub cell: Option<Cell>,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// It cannot be played at all.
    Faulty,
    Searching {
        percent: u8,
    },
    /// The search ended without a route, for this reason.
    Stuck(&'static str),
    Finishable {
        time_ms: u32,
    },
}

/// The middle of the racer on the route, in game px.
pub struct Point {
    pub area: u8,
    pub x: i32,
    pub y: i32,
}

#[derive(Default)]
pub struct Review {
    level: Option<Arc<Level>>,
    /// Dropped once it is done, as a search holds many states.
    check: Option<Check>,
    stuck: Option<&'static str>,
    /// The fastest finishing run so far, the checker's or the author's.
    route: Option<Route>,
    pub path: Vec<Point>,
    pub findings: Vec<Finding>,
}

impl Review {
    /// Starts over, unless the draft plays exactly as it did.
    pub fn update(&mut self, draft: &Draft) {
        match draft.check() {
            Ok(level) => {
                let level = Arc::new(level);
                if self
                    .level
                    .as_ref()
                    .is_none_or(|known| known.version != level.version)
                {
                    *self = Review {
                        check: Some(Check::new(level.clone())),
                        ..Review::default()
                    };
                }
                self.level = Some(level);
            }
            Err(faults) => {
                *self = Review::default();
                for fault in faults {
                    self.findings.push(Finding {
                        severity: Severity::Fault,
                        cell: fault.cell,
                        message: describe(&fault.problem),
                    });
                }
            }
        }
    }

    /// The level, if the draft can be played.
    pub fn level(&self) -> Option<&Arc<Level>> {
        self.level.as_ref()
    }

    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    pub fn is_done(&self) -> bool {
        self.check.is_none()
    }

    pub fn status(&self) -> Status {
        match (&self.route, self.stuck, &self.check) {
            (Some(route), ..) => Status::Finishable {
                time_ms: route.time_ms,
            },
            (_, Some(reason), _) => Status::Stuck(reason),
            (.., Some(check)) => Status::Searching {
                percent: check.percent(),
            },
            _ => Status::Faulty,
        }
    }

    /// Searches on for about this many simulated ticks.
    pub fn advance(&mut self, ticks: u32) {
        let Some(mut check) = self.check.take() else {
            return;
        };
        let done = check.advance(ticks);
        match check.verdict() {
            Some(Verdict::Found(route)) => self.consider(route),
            Some(verdict) if self.stuck.is_none() && self.route.is_none() => {
                self.stuck = Some(verdict.label());
                self.find(
                    Severity::Fault,
                    check.furthest(),
                    "The checker gets no further than this",
                );
            }
            _ => {}
        }
        if done {
            for note in check.notes() {
                self.find(Severity::Note, note.cell, note.kind.message());
            }
        } else {
            self.check = Some(check);
        }
    }

    /// Takes the author's own keys as the route, if they finish from the start and beat it.
    pub fn offer(&mut self, keys: &Tape) {
        let Some(level) = self.level.clone() else {
            return;
        };
        if let Some(route) = Route::played(&Run::race(level), keys.clone()) {
            self.consider(&route);
        }
    }

    fn consider(&mut self, route: &Route) {
        let is_best = self
            .route
            .as_ref()
            .is_none_or(|known| route.time_ms < known.time_ms);
        let Some(level) = self.level.clone().filter(|_| is_best) else {
            return;
        };
        self.findings
            .retain(|finding| finding.severity == Severity::Note);
        self.path.clear();
        let mut run = Run::race(level);
        for keys in route.keys.iter() {
            run.step(keys);
            if run.tick().is_multiple_of(TICKS_PER_POINT) {
                let (racer, middle) = (run.racer(), |edge: i64| ((edge + TILE / 2) / PX) as i32);
                self.path.push(Point {
                    area: racer.area,
                    x: middle(racer.body.x),
                    y: middle(racer.body.y),
                });
            }
        }
        self.route = Some(route.clone());
    }

    fn find(&mut self, severity: Severity, cell: Cell, message: &str) {
        self.findings.push(Finding {
            severity,
            cell: Some(cell),
            message: sentence(message),
        });
    }
}

/// A file's faults speak of its characters, which someone who paints has never seen.
fn describe(problem: &Problem) -> String {
    match problem {
        Problem::NoPole => "The level needs a flagpole".to_owned(),
        Problem::StartInWall => "The start is inside a wall".to_owned(),
        Problem::StartPastPole => "The start must be left of the flagpole".to_owned(),
        Problem::PastPole(tile) => format!("{} is too far right", tile.name()),
        Problem::NotInMainArea(tile) => format!("{} belongs in the main area", tile.name()),
        Problem::WrongStyle(tile, style) => format!(
            "{} needs the {} style, under Setup",
            tile.name(),
            style.name()
        ),
        Problem::HalfAMouth => "Half of this pipe's mouth is missing".to_owned(),
        Problem::NoExit(number) => format!("Pipe {number} needs an exit pipe"),
        Problem::NoEntrance(number) => format!("Pipe {number} needs an entrance pipe"),
        Problem::LurkerOffPipe => "A lurker belongs on a pipe".to_owned(),
        _ => sentence(&problem.to_string()),
    }
}

fn sentence(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
