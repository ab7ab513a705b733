//! The checker: looks for a route, then for things to advise on, then for a faster route.

use std::sync::Arc;

use super::{
    effort::Effort,
    engine::{Goal, Search, SearchResult},
    heuristic::Heuristic,
    notes::{self, Note, NoteKind},
    strategy::Strategy,
    verdict::{Route, ShortClock, Verdict},
};
use crate::{
    course::Course,
    level::{Cell, Level, MAX_TIME, TILE},
    run::Run,
};

/// For a level whose clock is too short for the first route that comes to hand.
const FAST_ROUTE: &[Strategy] = &[Strategy::beam(300)];
const EVERY_COIN_BLOCK: &[Strategy] = &[
    Strategy::RIGHTWARD_FLOOD,
    Strategy::COARSE_FLOOD,
    Strategy::FINE_FLOOD,
];

/// Past this, the checkpoints and pipes that are left go unexamined.
const MAX_STATES_FOR_NOTES: u64 = 6_000_000;

/// Each phase is one search. They come in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CheckPhase {
    Route,
    /// Only if the clock ended some run, and no route was found.
    FastRoute,
    /// Only if that failed too: with the longest clock, to learn whether the clock is the cause.
    RouteWithoutClock,
    CoinBlocks,
    /// From the checkpoint with this index. They are taken from last to first.
    Checkpoint(usize),
    /// From the exit of the pipe link with this index.
    Pipe(usize),
    /// With the beam that has this index.
    FasterRoute(usize),
    Done,
}

pub struct Check {
    /// From [`CheckPhase::RouteWithoutClock`] on, it has the longest clock.
    level: Arc<Level>,
    /// The clock that the level was given.
    time: u32,
    effort: Effort,
    start: Run,
    heuristic: Heuristic,
    phase: CheckPhase,
    search: Search,
    verdict: Option<Verdict>,
    short_clock: Option<ShortClock>,
    /// Whether the search for a route went everywhere that it could.
    is_exhausted: bool,
    furthest: Cell,
    notes: Vec<Note>,
    /// The checkpoints known to lead to the flagpole, last first. Reaching one is as good as
    /// finishing, since a racer can always go back to it.
    safe_checkpoints: Vec<Cell>,
    earlier_states: u64,
}

impl Check {
    pub fn new(level: Arc<Level>) -> Check {
        Check::with_effort(level, Effort::GoodRoute)
    }

    pub fn with_effort(level: Arc<Level>, effort: Effort) -> Check {
        let start = Run::race(level.clone());
        let heuristic = Heuristic::of(&start);
        let search = Search::new(&start, Goal::Flag, heuristic.clone(), Strategy::ANY_ROUTE)
            .watching_coin_blocks();
        Check {
            notes: Vec::new(),
            furthest: search.furthest.1,
            time: level.time,
            level,
            effort,
            start,
            heuristic,
            phase: CheckPhase::Route,
            search,
            verdict: None,
            short_clock: None,
            is_exhausted: false,
            safe_checkpoints: Vec::new(),
            earlier_states: 0,
        }
    }

    /// Simulates about `ticks` more ticks, and returns whether the check is complete.
    pub fn advance(&mut self, ticks: u32) -> bool {
        let mut budget = i64::from(ticks);
        while self.phase != CheckPhase::Done {
            let result = self.search.advance(&mut budget);
            if matches!(
                self.phase,
                CheckPhase::Route | CheckPhase::RouteWithoutClock
            ) {
                self.furthest = self.search.furthest.1;
            }
            let Some(result) = result else {
                return false;
            };
            self.end_phase(result);
        }
        true
    }

    pub fn finish(&mut self) {
        while !self.advance(u32::MAX) {}
    }

    /// Known long before the check is complete, though a faster route may yet be found.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    pub fn route(&self) -> Option<&Route> {
        match &self.verdict {
            Some(Verdict::Found(route)) => Some(route),
            _ => None,
        }
    }

    /// Set with the verdict, if there is no route only because the clock is too short.
    pub fn short_clock(&self) -> Option<ShortClock> {
        self.short_clock
    }

    /// The furthest cell where a racer has stood, whatever the clock: the flagpole, or a dead end.
    pub fn furthest(&self) -> Cell {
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
        let (from, to) = match self.phase {
            CheckPhase::Route => (0, 45),
            CheckPhase::FastRoute => (45, 48),
            CheckPhase::RouteWithoutClock => (48, 50),
            CheckPhase::CoinBlocks => (50, 60),
            CheckPhase::Checkpoint(_) | CheckPhase::Pipe(_) => (60, 60),
            CheckPhase::FasterRoute(beam) => (60 + 13 * beam as u64, 73 + 13 * beam as u64),
            CheckPhase::Done => (100, 100),
        };
        // How much there is to search is not known until it has been searched.
        let usual_states = 500 * self.level.main().columns.len() as u64;
        (from + (to - from) * self.search.states / (self.search.states + usual_states)) as u8
    }

    /// Whether the flagpole can be reached, given enough time.
    fn reaches_flagpole(&self) -> bool {
        self.route().is_some() || self.short_clock.is_some()
    }

    fn end_phase(&mut self, result: SearchResult) {
        let is_exhausted = result == SearchResult::Exhausted;
        match self.phase {
            CheckPhase::Route => {
                self.keep_if_faster(result);
                self.is_exhausted = is_exhausted;
                if self.verdict.is_none() && self.search.ran_out_of_time {
                    self.search_from_start(CheckPhase::FastRoute, Goal::Flag, FAST_ROUTE);
                } else {
                    self.begin_notes();
                }
            }
            CheckPhase::FastRoute => {
                self.keep_if_faster(result);
                if self.verdict.is_none() && self.time < MAX_TIME {
                    self.search_without_clock();
                } else {
                    self.begin_notes();
                }
            }
            CheckPhase::RouteWithoutClock => {
                self.judge_clock(result);
                self.begin_notes();
            }
            CheckPhase::CoinBlocks => self.end_coin_blocks(),
            CheckPhase::Checkpoint(index) => {
                let cell = self.level.checkpoints[index];
                if is_exhausted {
                    self.notes.push(NoteKind::StrandedCheckpoint.at(cell));
                } else if result != SearchResult::OutOfBudget {
                    self.safe_checkpoints.push(cell);
                }
                self.try_checkpoint_before(index);
            }
            CheckPhase::Pipe(index) => {
                if is_exhausted {
                    let entrance = self.level.links[index].entrance;
                    self.notes.push(NoteKind::DeadEndPipe.at(entrance));
                }
                self.try_pipe(index + 1);
            }
            CheckPhase::FasterRoute(beam) => {
                self.keep_if_faster(result);
                self.try_beam(beam + 1);
            }
            CheckPhase::Done => {}
        }
    }

    fn keep_if_faster(&mut self, result: SearchResult) {
        if let SearchResult::Found(keys) = result
            && let Some(route) = Route::played(&self.start, keys)
            && self
                .route()
                .is_none_or(|known| route.time_ms < known.time_ms)
        {
            self.furthest = self.search.furthest.1;
            self.verdict = Some(Verdict::Found(route));
        }
    }

    fn search_without_clock(&mut self) {
        Arc::make_mut(&mut self.level).time = MAX_TIME;
        self.start = Run::race(self.level.clone());
        self.search_from_start(
            CheckPhase::RouteWithoutClock,
            Goal::Flag,
            Strategy::ANY_ROUTE,
        );
    }

    fn judge_clock(&mut self, result: SearchResult) {
        self.is_exhausted &= result != SearchResult::OutOfBudget;
        if let SearchResult::Found(keys) = result
            && let Some(route) = Route::played(&self.start, keys)
        {
            let clock = ShortClock::new(self.time, &route);
            if clock.enough > self.time {
                self.short_clock = Some(clock);
            } else {
                // The searches merge states differently, so this one can find what the others missed.
                self.verdict = Some(Verdict::Found(route));
            }
        }
    }

    fn begin_notes(&mut self) {
        self.verdict.get_or_insert(if self.is_exhausted {
            Verdict::NoRoute
        } else {
            Verdict::OutOfBudget
        });
        self.notes = notes::on_shape(&self.level);
        if self.reaches_flagpole() {
            return self.search_from_start(CheckPhase::CoinBlocks, Goal::BumpAll, EVERY_COIN_BLOCK);
        }
        // A search that failed has already been everywhere that it can go.
        let reached = if self.is_exhausted {
            self.furthest.column
        } else {
            -1
        };
        (self.search.unbumped).retain(|block| block.area == 0 && block.column <= reached);
        self.end_coin_blocks();
    }

    fn end_coin_blocks(&mut self) {
        for cell in self.search.unbumped.drain(..) {
            self.notes.push(NoteKind::CoinOutOfReach.at(cell));
        }
        self.try_checkpoint_before(self.level.checkpoints.len());
    }

    fn try_checkpoint_before(&mut self, index: usize) {
        let (checkpoints, failed) = (&self.level.checkpoints[..index], !self.reaches_flagpole());
        // The failed search went past these, so searching from them would fail too.
        let passed =
            |cell: &&Cell| failed && self.furthest.area == 0 && cell.column <= self.furthest.column;
        match checkpoints
            .last()
            .filter(|cell| !passed(cell) && self.states() < MAX_STATES_FOR_NOTES)
        {
            Some(&cell) => {
                let phase = CheckPhase::Checkpoint(index - 1);
                self.search_from(phase, cell.area, (cell.x(), cell.y()));
            }
            None => {
                for &cell in checkpoints.iter().filter(passed) {
                    self.notes.push(NoteKind::StrandedCheckpoint.at(cell));
                }
                self.try_pipe(0);
            }
        }
    }

    fn try_pipe(&mut self, index: usize) {
        let is_wanted = self.reaches_flagpole() && self.states() < MAX_STATES_FOR_NOTES;
        match self.level.links.get(index).filter(|_| is_wanted) {
            Some(link) => {
                let on_the_mouth = (link.exit.x() + TILE / 2, link.exit.y() - TILE);
                self.search_from(CheckPhase::Pipe(index), link.exit.area, on_the_mouth);
            }
            None => {
                (self.notes).sort_unstable_by_key(|note| (note.cell, note.kind as u8));
                self.try_beam(0);
            }
        }
    }

    fn try_beam(&mut self, beam: usize) {
        let widths = self.effort.beam_widths();
        match widths.get(beam).filter(|_| self.route().is_some()) {
            Some(&width) => {
                let phase = CheckPhase::FasterRoute(beam);
                self.search_from_start(phase, Goal::Flag, &[Strategy::beam(width)]);
            }
            None => self.phase = CheckPhase::Done,
        }
    }

    /// Searches for a way on: out of a side area, or else to the next safe checkpoint or the flagpole.
    fn search_from(&mut self, phase: CheckPhase, area: u8, (x, y): (i64, i64)) {
        let next_safe = self.safe_checkpoints.iter().rfind(|cell| cell.x() > x);
        let goal = match next_safe {
            _ if area > 0 => Goal::Past(0),
            Some(cell) => Goal::Past(cell.x() - TILE / 2),
            None => Goal::Flag,
        };
        let run = Run::starting_at(Course::Level(self.level.clone()), area, x, y);
        let search = Search::new(&run, goal, self.heuristic.clone(), Strategy::ANY_ROUTE);
        self.enter(phase, search);
    }

    fn search_from_start(&mut self, phase: CheckPhase, goal: Goal, strategies: &[Strategy]) {
        let search = Search::new(&self.start, goal, self.heuristic.clone(), strategies);
        self.enter(phase, search);
    }

    fn enter(&mut self, phase: CheckPhase, mut search: Search) {
        search.unbumped = std::mem::take(&mut self.search.unbumped);
        self.earlier_states += self.search.states;
        (self.phase, self.search) = (phase, search);
    }
}
