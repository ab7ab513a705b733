//! A racer played by the search.
//!
//! A bot always holds a plan that wins. While it plays that, it imagines a slip a little way ahead
//! and searches for a way home from there, a few states each tick. If it finds one in time, the
//! slip and the way home become the plan. So it blunders like a person, and always finishes.

use rand_pcg::Pcg32;

use super::{
    Route, Strength,
    engine::{Ending, Goal, Search},
    guide::Guide,
    manner::Manner,
    slips::{self, Temper, draw},
};
use crate::{
    course::Mode,
    keys::{Keys, Tape},
    run::Run,
};

/// The ticks that a bot simulates for each that it plays, give or take one slip.
const THINKING_TICKS: i64 = 300;
/// A bot that stands waiting for a plan thinks this many times as hard.
const HASTE: i64 = 4;
/// About how many ticks a beam, and any other search, simulates for each tick of a route.
const BEAM_COST: u32 = 50;
const DASH_COST: u32 = 10;
/// How often the time allowed for a search doubles, at most, after searches that came too late.
const MOST_DOUBLINGS: u32 = 7;
/// An endless plan reaches this far, and its last ticks are not relied on: they may be doomed.
const ENDLESS_PLAN_TICKS: u32 = 420;
const ENDLESS_MARGIN_TICKS: u32 = 180;

/// A change of plan that is being thought out.
struct Idea {
    /// The tick on which it parts from the plan.
    from_tick: u32,
    /// A run that goes ahead, to that tick and through the slip.
    scout: Run,
    /// None if the plan only needs making, or making longer.
    slip: Option<Tape>,
    search: Option<Search>,
}

pub struct Bot {
    strength: Strength,
    random: Pcg32,
    /// The keys of every tick since the run began.
    plan: Tape,
    /// Where the run should be. If it is not, the plan is void.
    expected: Run,
    guide: Guide,
    idea: Option<Idea>,
    /// No new idea parts from the plan before this tick.
    settled_tick: u32,
    /// No slip may put the finish later than this tick.
    latest_finish_tick: Option<u32>,
    /// On an endless course, slips are fatal from this tick.
    tired_tick: u32,
    /// Whether the plan ends in such a slip.
    is_doomed: bool,
    doublings: u32,
}

impl Bot {
    /// `route` is the best known way from the start of a race. Without one the bot finds its own.
    pub fn new(run: &Run, route: Option<&Tape>, strength: Strength, seed: u64) -> Bot {
        let mut random = Pcg32::new(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), seed);
        let temper = strength.temper();
        // Creatures do not wait, so the route may only work from the very first tick.
        let delays = [draw(&mut random, temper.reaction_ticks), 0];
        let after = |delay: u32| {
            let mut keys = Tape::default();
            keys.hold(Keys::NONE, delay);
            append(&mut keys, route.filter(|_| run.tick() == 0)?);
            Route::played(run, keys)
        };
        let mut bot = Bot {
            strength,
            tired_tick: draw(&mut random, temper.endless_ticks),
            random,
            plan: Tape::default(),
            expected: run.clone(),
            guide: guide_for(run, strength),
            idea: None,
            settled_tick: 0,
            latest_finish_tick: None,
            is_doomed: false,
            doublings: 0,
        };
        if let Some(route) = delays.into_iter().find_map(after) {
            bot.adopt(route.keys);
        }
        bot
    }

    /// The keys for the next step of `run`. Call it once a tick.
    pub fn keys(&mut self, run: &Run) -> Keys {
        if run.is_over() {
            return Keys::NONE;
        }
        let expected = &self.expected;
        let strayed = run.tick() != expected.tick() || run.racer() != expected.racer();
        if strayed || run.interlude().is_some() {
            self.expected = run.clone();
            self.expected.proceed();
            self.guide = guide_for(&self.expected, self.strength);
            self.plan.truncate(run.tick());
            (self.idea, self.settled_tick, self.latest_finish_tick) = (None, 0, None);
        }
        if !(self.is_doomed && self.has_plan()) {
            self.think();
        }
        let keys = self.plan.at(run.tick());
        self.expected.step(keys);
        keys
    }

    fn temper(&self) -> &'static Temper {
        self.strength.temper()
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
            let percent = draw(&mut self.random, self.strength.temper().slowest_percent);
            self.latest_finish_tick = Some(now + (plan.ticks() - now) * percent / 100);
        }
        self.plan = plan;
    }

    fn think(&mut self) {
        let Some(mut idea) = self.idea.take().or_else(|| self.have_idea()) else {
            return;
        };
        if idea.from_tick < self.expected.tick() {
            self.doublings = (self.doublings + 1).min(MOST_DOUBLINGS);
            return;
        }
        let mut budget = THINKING_TICKS * if self.has_plan() { 1 } else { HASTE };
        while idea.search.is_none() && idea.scout.tick() < idea.from_tick && budget > 0 {
            idea.scout.step(self.plan.at(idea.scout.tick()));
            budget -= 1;
        }
        if idea.search.is_none() && budget > 0 && !self.begin_search(&mut idea) {
            return;
        }
        match idea
            .search
            .as_mut()
            .and_then(|search| search.advance(&mut budget))
        {
            None => self.idea = Some(idea),
            Some(Ending::Found(way_home)) => self.take_up(&idea, &way_home),
            // A bot with nowhere to go from here starts again from its checkpoint.
            Some(_) if !self.has_plan() && self.expected.mode() == Mode::Race => {
                self.plan
                    .hold(Keys::NONE, self.expected.tick() - self.plan.ticks());
                self.plan.push(Keys::BACK);
            }
            Some(_) => {}
        }
    }

    fn have_idea(&mut self) -> Option<Idea> {
        let (now, temper) = (self.expected.tick(), self.temper());
        let ticks_left = self.plan.ticks().saturating_sub(now);
        let cost = if temper.manners[0].is_beam() {
            BEAM_COST
        } else {
            DASH_COST
        };
        let thinking_ticks =
            (12 + ticks_left * cost / (THINKING_TICKS as u32 + cost)) << self.doublings;
        let mut from_tick = now + thinking_ticks;
        let mut slips = self.has_plan();
        if slips {
            let next_slip = self.settled_tick + draw(&mut self.random, temper.ticks_between_slips);
            from_tick = from_tick.max(next_slip);
        } else {
            from_tick += draw(&mut self.random, temper.reaction_ticks);
        }
        if self.is_endless() && slips {
            let last_safe = self
                .plan
                .ticks()
                .saturating_sub(ENDLESS_MARGIN_TICKS)
                .max(now + 12);
            slips = from_tick < last_safe;
            from_tick = from_tick.min(last_safe);
        } else if slips && from_tick >= self.plan.ticks() {
            // What is left of the course is short, and so is any search of it.
            self.doublings = 0;
            return None;
        }
        Some(Idea {
            from_tick,
            scout: self.expected.clone(),
            slip: slips.then(Tape::default),
            search: None,
        })
    }

    /// Plays the idea's slip, and gives whether it is worth going on with.
    fn begin_search(&mut self, idea: &mut Idea) -> bool {
        let (temper, scout) = (self.temper(), &mut idea.scout);
        let deaths = scout.deaths();
        if let Some(slip) = &mut idea.slip {
            *slip = slips::slip(scout, &self.plan, temper, &mut self.random);
        }
        let (goal, manners) = if self.is_endless() {
            (
                Goal::Tick(scout.tick() + ENDLESS_PLAN_TICKS),
                Manner::ENDLESS,
            )
        } else if idea.slip.is_some() {
            (Goal::Flag, temper.manners)
        } else {
            (Goal::Flag, Manner::ANY_ROUTE)
        };
        let may_fall = scout.mode() == Mode::Race && scout.deaths() <= temper.most_falls;
        let has_left_level = scout.is_over()
            || scout.interlude().is_some()
            || scout.stage() != self.expected.stage();
        if has_left_level || scout.deaths() > deaths && !may_fall {
            if self.is_endless() && idea.from_tick >= self.tired_tick {
                self.take_up(idea, &Tape::default());
                self.is_doomed = true;
            }
            return false;
        }
        idea.search = Some(Search::new(scout, goal, self.guide.clone(), manners));
        true
    }

    fn take_up(&mut self, idea: &Idea, way_home: &Tape) {
        let mut plan = self.plan.clone();
        plan.truncate(idea.from_tick);
        plan.hold(Keys::NONE, idea.from_tick - plan.ticks());
        if let Some(slip) = &idea.slip {
            append(&mut plan, slip);
        }
        let settled_tick = plan.ticks();
        append(&mut plan, way_home);
        if self
            .latest_finish_tick
            .is_none_or(|latest| plan.ticks() <= latest)
        {
            self.adopt(plan);
            self.doublings = self.doublings.saturating_sub(1);
        }
        if idea.slip.is_some() {
            self.settled_tick = settled_tick;
        }
    }
}

/// The weakest bots know no shortcuts.
fn guide_for(run: &Run, strength: Strength) -> Guide {
    (run.level()).map_or_else(Guide::default, |level| {
        Guide::chart(level, strength != Strength::Easy)
    })
}

fn append(tape: &mut Tape, more: &Tape) {
    more.stretches()
        .for_each(|stretch| tape.hold(stretch.keys, stretch.ticks));
}
