//! A racer played by the search.
//!
//! A bot always holds a plan that finishes. While it plays that, it simulates a mistake a little way
//! ahead and searches for a recovery from there, a few states each tick. If it finds one in time,
//! the mistake and the recovery become the plan. So it makes mistakes, yet always finishes.

use std::sync::{Arc, OnceLock};

use rand_pcg::Pcg32;

use super::{
    Route, Strength,
    engine::{Goal, Search, SearchResult},
    frontier::weight,
    heuristic::Heuristic,
    mistakes::{self, BotProfile, random_in},
    strategy::Strategy,
};
use crate::{
    course::Mode,
    keys::{Keys, Tape},
    run::Run,
};

/// The ticks that a bot simulates for each that it plays, give or take one mistake.
const SEARCH_TICKS: i64 = 300;
/// A bot that has no plan searches this many times as much each tick.
const NO_PLAN_FACTOR: i64 = 4;
/// About how many ticks a beam, and any other search, simulates for each tick of a route.
const BEAM_COST: u32 = 50;
const GREEDY_COST: u32 = 10;
/// How often the time allowed for a search doubles, at most, after searches that came too late.
const MAX_DOUBLINGS: u32 = 7;
/// An endless plan reaches this far, and its last ticks are not relied on: they may lead to a crash.
const ENDLESS_PLAN_TICKS: u32 = 420;
const ENDLESS_MARGIN_TICKS: u32 = 180;

/// A longer route is not played through before the start, which would hold up the room.
const LONGEST_REHEARSAL_TICKS: u32 = 1800;

/// What a bot may still spend on searching.
#[derive(Debug, Clone, Copy)]
pub struct SearchBudget {
    /// Simulated ticks. It can be overdrawn a little.
    pub ticks: i64,
    /// A search that grows past this is dropped.
    pub bytes: usize,
}

/// A level's heuristics, without and with its pipes, each made on first use. Clones share them.
#[derive(Clone, Default)]
pub struct HeuristicCache(Arc<[OnceLock<Heuristic>; 2]>);

/// A change of plan that is being searched for.
struct Replan {
    /// The tick on which it diverges from the plan.
    from_tick: u32,
    /// A run that goes ahead, to that tick and through the mistake.
    lookahead: Run,
    /// None if the plan only needs making, or making longer.
    mistake: Option<Tape>,
    search: Option<Search>,
}

pub struct Bot {
    strength: Strength,
    profile: BotProfile,
    random: Pcg32,
    /// The keys of every tick since the run began.
    plan: Tape,
    /// Where the run should be. If it is not, the plan is dropped.
    expected: Run,
    heuristics: HeuristicCache,
    replan: Option<Replan>,
    /// No new replan diverges from the plan before this tick.
    committed_tick: u32,
    /// No mistake may put the finish later than this tick.
    latest_finish_tick: Option<u32>,
    /// On an endless course, mistakes are fatal from this tick.
    fatal_from_tick: u32,
    /// Whether the plan ends in such a mistake.
    ends_in_crash: bool,
    doublings: u32,
}

impl Bot {
    /// `route` is the best known way from the start of a race. Without one the bot finds its own.
    pub fn new(run: &Run, route: Option<&Tape>, strength: Strength, seed: u64) -> Bot {
        let mut random = Pcg32::new(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), seed);
        let profile = strength.profile();
        let delay = random_in(&mut random, profile.reaction_ticks);
        let mut bot = Bot {
            strength,
            profile: *profile,
            fatal_from_tick: random_in(&mut random, profile.endless_ticks),
            random,
            plan: Tape::default(),
            expected: run.clone(),
            heuristics: HeuristicCache::default(),
            replan: None,
            committed_tick: 0,
            latest_finish_tick: None,
            ends_in_crash: false,
            doublings: 0,
        };
        if let Some(plan) = route.and_then(|route| first_plan(run, route, delay)) {
            bot.adopt(plan);
        }
        bot
    }

    /// Uses the same heuristics as the other bots on this level.
    pub fn sharing(self, heuristics: &HeuristicCache) -> Bot {
        let heuristics = heuristics.clone();
        Bot { heuristics, ..self }
    }

    /// Makes it more likely to fall for what is in its way.
    pub fn among_traps(mut self) -> Bot {
        self.profile = self.profile.among_traps();
        self.latest_finish_tick = None;
        let plan = std::mem::take(&mut self.plan);
        if !plan.is_empty() {
            self.adopt(plan);
        }
        self
    }

    /// The keys for the next step of `run`. Call it once a tick.
    pub fn keys(&mut self, run: &Run) -> Keys {
        let (ticks, bytes) = (i64::MAX, usize::MAX);
        self.keys_within(run, &mut SearchBudget { ticks, bytes })
    }

    /// The same, searching only while there is some `budget` left.
    pub fn keys_within(&mut self, run: &Run, budget: &mut SearchBudget) -> Keys {
        if run.is_over() {
            return Keys::NONE;
        }
        let expected = &self.expected;
        let diverged = run.tick() != expected.tick() || run.racer() != expected.racer();
        if diverged || run.interlude().is_some() {
            self.expected = run.clone();
            self.expected.proceed();
            self.heuristics = HeuristicCache::default();
            self.plan.truncate(run.tick());
            (self.replan, self.committed_tick, self.latest_finish_tick) = (None, 0, None);
        }
        if budget.ticks > 0 && !(self.ends_in_crash && self.has_plan()) {
            let slice = SEARCH_TICKS * if self.has_plan() { 1 } else { NO_PLAN_FACTOR };
            let mut left = slice;
            self.search_slice(&mut left);
            budget.ticks -= slice - left;
        }
        self.replan.take_if(|replan| {
            (replan.search.as_ref()).is_some_and(|search| search.memory_bytes() > budget.bytes)
        });
        let keys = self.plan.at(run.tick());
        self.expected.step(keys);
        keys
    }

    fn is_endless(&self) -> bool {
        self.expected.mode() == Mode::Endless
    }

    fn has_plan(&self) -> bool {
        self.plan.ticks() > self.expected.tick()
    }

    fn adopt(&mut self, plan: Tape) {
        if self.latest_finish_tick.is_none() && !self.is_endless() {
            let now = self.expected.tick();
            let percent = random_in(&mut self.random, self.profile.slowest_percent);
            self.latest_finish_tick = Some(now + (plan.ticks() - now) * percent / 100);
        }
        self.plan = plan;
    }

    fn search_slice(&mut self, budget: &mut i64) {
        let Some(mut replan) = self.replan.take().or_else(|| self.start_replan()) else {
            return;
        };
        if replan.from_tick < self.expected.tick() {
            self.doublings = (self.doublings + 1).min(MAX_DOUBLINGS);
            return;
        }
        while replan.search.is_none() && replan.lookahead.tick() < replan.from_tick && *budget > 0 {
            replan.lookahead.step(self.plan.at(replan.lookahead.tick()));
            *budget -= weight(&replan.lookahead) as i64;
        }
        if replan.search.is_none() && *budget > 0 {
            let is_worthwhile = self.begin_search(&mut replan);
            *budget -= i64::from(replan.lookahead.tick() - replan.from_tick);
            if !is_worthwhile {
                return;
            }
        }
        match replan
            .search
            .as_mut()
            .and_then(|search| search.advance(budget))
        {
            None => self.replan = Some(replan),
            Some(SearchResult::Found(recovery)) => self.accept(&replan, &recovery),
            // A bot with nowhere to go from here starts again from its checkpoint.
            Some(_) if !self.has_plan() && self.expected.mode().is_race() => {
                self.plan
                    .hold(Keys::NONE, self.expected.tick() - self.plan.ticks());
                self.plan.push(Keys::BACK);
            }
            Some(_) => {}
        }
    }

    fn start_replan(&mut self) -> Option<Replan> {
        let (now, profile) = (self.expected.tick(), self.profile);
        let ticks_left = self.plan.ticks().saturating_sub(now);
        let cost = if profile.strategies[0].is_beam() {
            BEAM_COST
        } else {
            GREEDY_COST
        };
        let search_ticks =
            (12 + ticks_left * cost / (SEARCH_TICKS as u32 + cost)) << self.doublings;
        let mut from_tick = now + search_ticks;
        let mut errs = self.has_plan();
        if errs {
            let next_mistake =
                self.committed_tick + random_in(&mut self.random, profile.ticks_between_mistakes);
            from_tick = from_tick.max(next_mistake);
        } else {
            from_tick += random_in(&mut self.random, profile.reaction_ticks);
        }
        if self.is_endless() && errs {
            let last_safe = self
                .plan
                .ticks()
                .saturating_sub(ENDLESS_MARGIN_TICKS)
                .max(now + 12);
            errs = from_tick < last_safe;
            from_tick = from_tick.min(last_safe);
        } else if errs && from_tick >= self.plan.ticks() {
            // What is left of the course is short, and so is any search of it.
            self.doublings = 0;
            return None;
        }
        Some(Replan {
            from_tick,
            lookahead: self.expected.clone(),
            mistake: errs.then(Tape::default),
            search: None,
        })
    }

    /// Plays the replan's mistake, and gives whether it is worth going on with.
    fn begin_search(&mut self, replan: &mut Replan) -> bool {
        let (profile, lookahead) = (self.profile, &mut replan.lookahead);
        let deaths = lookahead.deaths();
        if let Some(mistake) = &mut replan.mistake {
            *mistake = mistakes::play(lookahead, &self.plan, &profile, &mut self.random);
        }
        let (goal, strategies) = if self.is_endless() {
            (
                Goal::Tick(lookahead.tick() + ENDLESS_PLAN_TICKS),
                Strategy::ENDLESS,
            )
        } else if replan.mistake.is_some() {
            (Goal::Flag, profile.strategies)
        } else {
            (Goal::Flag, Strategy::ANY_ROUTE)
        };
        let may_fall = lookahead.mode().is_race() && lookahead.deaths() <= profile.max_falls;
        let has_left_level = lookahead.is_over()
            || lookahead.interlude().is_some()
            || lookahead.stage() != self.expected.stage();
        if has_left_level || lookahead.deaths() > deaths && !may_fall {
            if self.is_endless() && replan.from_tick >= self.fatal_from_tick {
                self.accept(replan, &Tape::default());
                self.ends_in_crash = true;
            }
            return false;
        }
        replan.search = Some(Search::new(
            lookahead,
            goal,
            self.heuristics.get(&self.expected, self.strength),
            strategies,
        ));
        true
    }

    fn accept(&mut self, replan: &Replan, recovery: &Tape) {
        let mut plan = self.plan.clone();
        plan.truncate(replan.from_tick);
        plan.hold(Keys::NONE, replan.from_tick - plan.ticks());
        if let Some(mistake) = &replan.mistake {
            append(&mut plan, mistake);
        }
        let committed_tick = plan.ticks();
        append(&mut plan, recovery);
        if self
            .latest_finish_tick
            .is_none_or(|latest| plan.ticks() <= latest)
        {
            self.adopt(plan);
            self.doublings = self.doublings.saturating_sub(1);
        }
        if replan.mistake.is_some() {
            self.committed_tick = committed_tick;
        }
    }
}

impl HeuristicCache {
    /// The weakest bots know no shortcuts.
    fn get(&self, run: &Run, strength: Strength) -> Heuristic {
        let through_pipes = strength != Strength::Easy;
        let make = || {
            let level = run.level();
            level.map_or_else(Heuristic::default, |it| {
                Heuristic::for_level(it, through_pipes)
            })
        };
        self.0[usize::from(through_pipes)].get_or_init(make).clone()
    }
}

/// The route after a reaction time of `delay` ticks, or at once if it only works that way:
/// creatures do not wait.
fn first_plan(run: &Run, route: &Tape, delay: u32) -> Option<Tape> {
    let after = |delay: u32| {
        let mut keys = Tape::default();
        keys.hold(Keys::NONE, delay);
        append(&mut keys, route);
        keys
    };
    if run.tick() > 0 {
        return None;
    } else if route.ticks() > LONGEST_REHEARSAL_TICKS {
        return Some(after(if run.level()?.has_creatures { 0 } else { delay }));
    }
    let rehearsed = |delay: u32| Some(Route::played(run, after(delay))?.keys);
    rehearsed(delay).or_else(|| rehearsed(0))
}

fn append(tape: &mut Tape, more: &Tape) {
    more.stretches()
        .for_each(|stretch| tape.hold(stretch.keys, stretch.ticks));
}
