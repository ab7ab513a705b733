//! The checker: looks for a route, then for things to advise on, then for a faster route.

use std::sync::Arc;

use super::{
    Effort, Note, NoteKind, Place, Route, Verdict,
    engine::{Ending, Goal, Search},
    guide::Guide,
    manner::Manner,
    notes,
};
use crate::{
    course::Course,
    level::{Level, TILE},
    run::Run,
};

/// For a level whose clock is too short for a route that dawdles.
const HURRIED: &[Manner] = &[Manner::beam(300)];

/// Past this, the checkpoints that are left go unexamined.
const MOST_STATES_FOR_NOTES: u64 = 6_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Route,
    HurriedRoute,
    CoinBlocks,
    /// From the checkpoint with this index. They are taken from last to first.
    Checkpoint(usize),
    /// With the beam that has this index.
    FasterRoute(usize),
    Done,
}

pub struct Check {
    level: Arc<Level>,
    effort: Effort,
    start: Run,
    guide: Guide,
    stage: Stage,
    search: Search,
    verdict: Option<Verdict>,
    /// Whether the search for a route went everywhere that it could.
    dried_up: bool,
    furthest: Place,
    notes: Vec<Note>,
    /// What a run from a checkpoint must reach. A later checkpoint that leads home is as good as
    /// the flagpole, since a racer can always go back to it.
    home: Goal,
    earlier_states: u64,
}

impl Check {
    pub fn new(level: Arc<Level>) -> Check {
        Check::with_effort(level, Effort::GoodRoute)
    }

    pub fn with_effort(level: Arc<Level>, effort: Effort) -> Check {
        let start = Run::race(level.clone());
        let guide = Guide::of(&start);
        let search = Search::new(&start, Goal::Flag, guide.clone(), Manner::ANY_ROUTE)
            .watching_coin_blocks();
        Check {
            notes: Vec::new(),
            furthest: search.furthest.1,
            level,
            effort,
            start,
            guide,
            stage: Stage::Route,
            search,
            verdict: None,
            dried_up: false,
            home: Goal::Flag,
            earlier_states: 0,
        }
    }

    /// Simulates about `ticks` more ticks, and gives whether the check is complete.
    pub fn advance(&mut self, ticks: u32) -> bool {
        let mut budget = i64::from(ticks);
        while self.stage != Stage::Done {
            let ending = self.search.advance(&mut budget);
            if self.stage == Stage::Route {
                self.furthest = self.search.furthest.1;
            }
            let Some(ending) = ending else {
                return false;
            };
            self.conclude(ending);
        }
        true
    }

    pub fn finish(&mut self) {
        while !self.advance(u32::MAX) {}
    }

    /// Known long before the check is complete, though its route may yet be bettered.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    pub fn route(&self) -> Option<&Route> {
        match &self.verdict {
            Some(Verdict::Found(route)) => Some(route),
            _ => None,
        }
    }

    /// The furthest place where a run has stood: the flagpole, or where runs dry up.
    pub fn furthest(&self) -> Place {
        self.furthest
    }

    /// From left to right, once the check is complete.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    pub fn states(&self) -> u64 {
        self.earlier_states + self.search.states
    }

    /// A rough measure for a progress bar. It never goes down.
    pub fn percent(&self) -> u8 {
        let (from, to) = match self.stage {
            Stage::Route => (0, 45),
            Stage::HurriedRoute => (45, 50),
            Stage::CoinBlocks => (50, 60),
            Stage::Checkpoint(_) => (60, 60),
            Stage::FasterRoute(beam) => (60 + 13 * beam as u64, 73 + 13 * beam as u64),
            Stage::Done => (100, 100),
        };
        // How much there is to search is not known until it has been searched.
        let usual_states = 500 * self.level.main().columns.len() as u64;
        (from + (to - from) * self.search.states / (self.search.states + usual_states)) as u8
    }

    fn conclude(&mut self, ending: Ending) {
        let exhausted = ending == Ending::Exhausted;
        match self.stage {
            Stage::Route | Stage::HurriedRoute => {
                self.keep_if_faster(ending);
                self.dried_up |= exhausted && self.stage == Stage::Route;
                if self.verdict.is_none() && self.stage == Stage::Route && self.search.met_clock {
                    return self.search_from_start(Stage::HurriedRoute, Goal::Flag, HURRIED);
                }
                let failure = if self.dried_up {
                    Verdict::NoRoute
                } else {
                    Verdict::OutOfBudget
                };
                self.verdict.get_or_insert(failure);
                self.notes = notes::on_shape(&self.level);
                // A search that failed has already been everywhere that it can go.
                if self.route().is_some() {
                    let manners = [Manner::SURVEY, Manner::WIDE_SURVEY, Manner::SWEEP];
                    self.search_from_start(Stage::CoinBlocks, Goal::BumpAll, &manners);
                } else {
                    let reached = if self.dried_up {
                        self.furthest.column
                    } else {
                        -1
                    };
                    self.search
                        .unbumped
                        .retain(|block| block.area == 0 && block.column <= reached);
                    self.conclude_coin_blocks();
                }
            }
            Stage::CoinBlocks => self.conclude_coin_blocks(),
            Stage::Checkpoint(index) => {
                let place = self.level.checkpoints[index];
                if exhausted {
                    self.notes.push(NoteKind::StrandedCheckpoint.at(place));
                } else if ending != Ending::OutOfBudget {
                    self.home = Goal::Past(place.x() - TILE / 2);
                }
                self.try_checkpoint_before(index);
            }
            Stage::FasterRoute(beam) => {
                self.keep_if_faster(ending);
                self.try_beam(beam + 1);
            }
            Stage::Done => {}
        }
    }

    fn keep_if_faster(&mut self, ending: Ending) {
        if let Ending::Found(keys) = ending
            && let Some(route) = Route::played(&self.start, keys)
            && self
                .route()
                .is_none_or(|known| route.time_ms < known.time_ms)
        {
            self.furthest = self.search.furthest.1;
            self.verdict = Some(Verdict::Found(route));
        }
    }

    fn conclude_coin_blocks(&mut self) {
        for place in self.search.unbumped.drain(..) {
            self.notes.push(NoteKind::CoinOutOfReach.at(place));
        }
        self.try_checkpoint_before(self.level.checkpoints.len());
    }

    fn try_checkpoint_before(&mut self, index: usize) {
        let (checkpoints, failed) = (&self.level.checkpoints[..index], self.route().is_none());
        // Runs went past these, and on to wherever they could.
        let passed = |place: &&Place| {
            failed && self.furthest.area == 0 && place.column <= self.furthest.column
        };
        match checkpoints
            .last()
            .filter(|place| !passed(place) && self.states() < MOST_STATES_FOR_NOTES)
        {
            Some(place) => {
                let run =
                    Run::starting_at(Course::Level(self.level.clone()), 0, place.x(), place.y());
                let search = Search::new(&run, self.home, self.guide.clone(), Manner::ANY_ROUTE);
                self.enter(Stage::Checkpoint(index - 1), search);
            }
            None => {
                for &place in checkpoints.iter().filter(passed) {
                    self.notes.push(NoteKind::StrandedCheckpoint.at(place));
                }
                self.notes
                    .sort_unstable_by_key(|note| (note.place, note.kind as u8));
                self.try_beam(0);
            }
        }
    }

    fn try_beam(&mut self, beam: usize) {
        match self
            .effort
            .beam_widths()
            .get(beam)
            .filter(|_| self.route().is_some())
        {
            Some(&width) => {
                self.search_from_start(
                    Stage::FasterRoute(beam),
                    Goal::Flag,
                    &[Manner::beam(width)],
                );
            }
            None => self.stage = Stage::Done,
        }
    }

    fn search_from_start(&mut self, stage: Stage, goal: Goal, manners: &[Manner]) {
        self.enter(
            stage,
            Search::new(&self.start, goal, self.guide.clone(), manners),
        );
    }

    fn enter(&mut self, stage: Stage, mut search: Search) {
        search.unbumped = std::mem::take(&mut self.search.unbumped);
        self.earlier_states += self.search.states;
        (self.stage, self.search) = (stage, search);
    }
}
