//! The checker's verdict and findings on a draft, worked out a slice at a time.

use std::sync::Arc;

use flagrush_shared::level::{Cell, Draft, Level, PX, Problem, TILE, clock_seconds};
use flagrush_shared::run::Run;
use flagrush_shared::search::{Check, Route, Verdict};

use super::author_runs::AuthorRuns;

/// A point of the drawn route for every this many ticks.
const TICKS_PER_POINT: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// It stops the level from being played or finished.
    Fault,
    /// The level can be finished, but a player can get stuck here.
    Trap,
    Note,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    pub severity: Severity,
    /// None for what is changed under Setup.
    pub cell: Option<Cell>,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReviewStatus {
    /// It cannot be played at all.
    Faulty,
    Searching {
        percent: u8,
    },
    /// The search ended without a route, for this reason.
    NoRoute(&'static str),
    Finishable {
        time_ms: u32,
    },
}

/// The middle of the racer on the route, in game px.
pub struct RoutePoint {
    pub area: u8,
    pub x: i32,
    pub y: i32,
}

#[derive(Default)]
pub struct Review {
    level: Option<Arc<Level>>,
    /// Dropped once it is done, as a search holds many states.
    check: Option<Check>,
    failure: Option<&'static str>,
    /// The fastest finishing run so far, the checker's or the author's.
    route: Option<Route>,
    pub path: Vec<RoutePoint>,
    pub findings: Vec<Finding>,
}

impl Review {
    /// Starts over, unless the draft plays exactly as it did.
    pub fn update(&mut self, draft: &Draft, runs: &AuthorRuns) {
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
                        level: Some(level.clone()),
                        ..Review::default()
                    };
                    let start = Run::race(level.clone());
                    for keys in runs.candidates(level.version) {
                        if let Some(route) = Route::played(&start, keys) {
                            self.consider(&route);
                        }
                    }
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

    pub fn traps(&self) -> impl Iterator<Item = &Finding> {
        (self.findings.iter()).filter(|finding| finding.severity == Severity::Trap)
    }

    pub fn is_done(&self) -> bool {
        self.check.is_none()
    }

    pub fn status(&self) -> ReviewStatus {
        match (&self.route, self.failure, &self.check) {
            (Some(route), ..) => ReviewStatus::Finishable {
                time_ms: route.time_ms,
            },
            (_, Some(reason), _) => ReviewStatus::NoRoute(reason),
            (.., Some(check)) => ReviewStatus::Searching {
                percent: check.percent(),
            },
            _ => ReviewStatus::Faulty,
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
            Some(verdict) if self.failure.is_none() && self.route.is_none() => {
                self.fail(verdict, &check);
            }
            _ => {}
        }
        if done {
            for note in check.notes() {
                let severity = if note.kind.is_trap() {
                    Severity::Trap
                } else {
                    Severity::Note
                };
                self.find(severity, Some(note.cell), note.kind.message());
            }
        } else {
            self.check = Some(check);
        }
    }

    /// Takes a run that finishes as the route, if it is the fastest yet.
    pub fn consider(&mut self, route: &Route) {
        let is_best = self
            .route
            .as_ref()
            .is_none_or(|known| route.time_ms < known.time_ms);
        let Some(level) = self.level.clone().filter(|_| is_best) else {
            return;
        };
        self.findings
            .retain(|finding| finding.severity != Severity::Fault);
        self.path.clear();
        let mut run = Run::race(level);
        for keys in route.keys.iter() {
            run.step(keys);
            if run.tick().is_multiple_of(TICKS_PER_POINT) {
                let (racer, middle) = (run.racer(), |edge: i64| ((edge + TILE / 2) / PX) as i32);
                self.path.push(RoutePoint {
                    area: racer.area,
                    x: middle(racer.body.x),
                    y: middle(racer.body.y),
                });
            }
        }
        self.route = Some(route.clone());
    }

    fn fail(&mut self, verdict: &Verdict, check: &Check) {
        if let Some(clock) = check.short_clock() {
            self.failure = Some("clock too short");
            let [time, enough] = [clock.time, clock.enough].map(clock_seconds);
            let message = format!("The clock runs out after {time} s; {enough} s would be enough");
            self.find(Severity::Fault, None, &message);
        } else {
            self.failure = Some(verdict.label());
            let message = "The checker gets no further than this";
            self.find(Severity::Fault, Some(check.furthest()), message);
        }
    }

    fn find(&mut self, severity: Severity, cell: Option<Cell>, message: &str) {
        self.findings.push(Finding {
            severity,
            cell,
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
