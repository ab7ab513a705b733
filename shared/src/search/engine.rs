//! One resumable best-first search over real runs. Its [`Manner`] makes it greedy, a flood or a beam.

use super::{
    BUDGET_TICKS,
    frontier::{Frontier, Node, State, weight},
    guide::{Guide, PARTS},
    manner::Manner,
    moves::{Move, for_each_choice},
    trail::{Link, Trail},
};
use crate::{
    keys::{Keys, Tape},
    level::{Cell, TILE, Tile},
    run::{Interlude, Run},
};

/// What a change of keys costs, in [`PARTS`] of a tick: enough to settle a tie, and no more.
const KEY_CHANGE_COST: i64 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// This level's flagpole.
    Flag,
    /// The flagpole, or this x in the main area.
    Past(i64),
    /// To be alive on this tick.
    Tick(u32),
    /// To see each of [`Search::unbumped`] bumped, in any number of runs.
    BumpAll,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Ending {
    /// The keys from the search's first state on.
    Found(Tape),
    Exhausted,
    OutOfBudget,
}

pub struct Search {
    root: Run,
    goal: Goal,
    guide: Guide,
    allowed: fn(&Run) -> bool,
    manner: Manner,
    /// What to try if this manner finds nothing, last first.
    fallbacks: Vec<Manner>,
    frontier: Frontier,
    trail: Trail,
    /// The earliest arrival yet: its tick and time, and its last move.
    arrival: Option<((u32, Option<u32>), Link)>,
    ticks_spent: u64,
    pub states: u64,
    /// The furthest that a racer has stood, as progress and as a place.
    pub furthest: (i64, Cell),
    /// Whether some run was ended by the level's clock.
    pub met_clock: bool,
    /// Coin blocks to watch for. Each is struck off when some run bumps it.
    pub unbumped: Vec<Cell>,
}

impl Search {
    /// Tries each of `manners` in turn, until one reaches the goal.
    pub fn new(root: &Run, goal: Goal, guide: Guide, manners: &[Manner]) -> Search {
        let mut search = Search {
            root: root.clone(),
            goal,
            guide,
            allowed: |_| true,
            manner: manners[0],
            fallbacks: manners[1..].iter().rev().copied().collect(),
            frontier: Frontier::default(),
            trail: Trail::default(),
            arrival: None,
            ticks_spent: 0,
            states: 0,
            furthest: (root.progress(), place_of(root)),
            met_clock: false,
            unbumped: Vec::new(),
        };
        search.begin();
        search
    }

    pub fn only(self, allowed: fn(&Run) -> bool) -> Search {
        Search { allowed, ..self }
    }

    pub fn finish(mut self) -> Option<Tape> {
        match self.advance(&mut { i64::MAX })? {
            Ending::Found(tape) => Some(tape),
            Ending::Exhausted | Ending::OutOfBudget => None,
        }
    }

    /// Searches on, taking each simulated tick from `budget`. Gives none if that runs out first.
    pub fn advance(&mut self, budget: &mut i64) -> Option<Ending> {
        while *budget > 0 {
            let node = self.frontier.open.pop();
            // A beam goes on until no state can beat its arrival; any other search takes the first.
            let may_beat = |tick: u32| {
                self.manner.is_beam()
                    && node
                        .as_ref()
                        .is_some_and(|node| node.state.run.tick() < tick)
            };
            if let Some((_, link)) = self.arrival.filter(|((tick, _), _)| !may_beat(*tick)) {
                return Some(Ending::Found(self.trail.keys_to(link)));
            }
            if self.goal == Goal::BumpAll && self.unbumped.is_empty() {
                return Some(Ending::Found(Tape::default()));
            }
            let too_large = self.frontier.is_too_large(node.as_ref());
            match node.filter(|_| !too_large) {
                _ if self.ticks_spent > BUDGET_TICKS && !self.manner.is_beam() => {
                    return Some(Ending::OutOfBudget);
                }
                Some(node) if self.frontier.admits(self.manner, &node) => {
                    let before = self.ticks_spent;
                    self.expand(&node.state);
                    *budget -= (self.ticks_spent - before) as i64;
                }
                Some(_) => {}
                None => {
                    let Some(manner) = self.fallbacks.pop() else {
                        return Some(if too_large {
                            Ending::OutOfBudget
                        } else {
                            Ending::Exhausted
                        });
                    };
                    self.manner = manner;
                    self.begin();
                }
            }
        }
        None
    }

    fn begin(&mut self) {
        (self.frontier, self.trail) = Default::default();
        self.enqueue(self.root.clone(), Link::default(), 0);
    }

    fn expand(&mut self, parent: &State) {
        self.states += 1;
        let previous = self.trail.add(parent.link);
        // A beam tells states apart by their tick too.
        let like = (!self.manner.is_beam()).then(|| self.manner.likeness(&parent.run));
        let mut run = parent.run.clone();
        for_each_choice(&parent.run, self.manner, &mut |keys| {
            run.clone_from(&parent.run);
            let last = Move::play(&mut run, keys, self.manner, like);
            self.ticks_spent += u64::from(last.ticks) * weight(&run) as u64;
            if run.coins() > parent.run.coins() {
                self.unbumped
                    .retain(|&block| !run.terrain().changes.contains(block));
            }
            let link = Link { previous, last };
            if self.visit(&run, link) {
                let steered = (keys.direction() != parent.run.held().direction()) as u32;
                let tapped = keys.has(Keys::JUMP | Keys::ATTACK | Keys::DOWN) as u32;
                self.enqueue(run.clone(), link, parent.key_changes + steered + 2 * tapped);
            }
        });
    }

    /// Takes note of a state, and gives whether to search on from it.
    fn visit(&mut self, run: &Run, link: Link) -> bool {
        let racer = run.racer();
        if racer.is_dead() || !(self.allowed)(run) {
            self.met_clock |= run.clock() == Some(0);
            return false;
        }
        let at_flag = run.time_ms().is_some() || run.interlude() == Some(Interlude::Cleared);
        if at_flag || racer.body.grounded && run.progress() > self.furthest.0 {
            self.furthest = (run.progress(), place_of(run));
        }
        let arrived = match self.goal {
            Goal::Flag => at_flag,
            Goal::Past(x) => at_flag || racer.area == 0 && racer.body.x >= x,
            Goal::Tick(tick) => run.tick() >= tick,
            Goal::BumpAll => false,
        };
        let time = (run.tick(), run.time_ms());
        if arrived && self.arrival.is_none_or(|(best, _)| time < best) {
            self.arrival = Some((time, link));
        }
        !arrived && !at_flag && (self.manner.is_beam() || self.frontier.is_new(self.manner, run))
    }

    fn enqueue(&mut self, run: Run, link: Link, key_changes: u32) {
        let time_left = match self.goal {
            Goal::Tick(tick) => i64::from(tick.saturating_sub(run.tick())) * PARTS,
            _ => self.guide.time_left(&run),
        };
        self.frontier.open.push(Node {
            rank: self
                .manner
                .rank(&run, time_left, i64::from(key_changes) * KEY_CHANGE_COST),
            state: Box::new(State {
                run,
                link,
                key_changes,
                time_left,
            }),
        });
    }

    /// Watches every coin block of the level.
    pub fn watching_coin_blocks(mut self) -> Search {
        let cells = self
            .root
            .level()
            .into_iter()
            .flat_map(|level| level.cells());
        self.unbumped = cells
            .filter(|&(_, tile)| tile == Tile::CoinBlock)
            .map(|(cell, _)| cell)
            .collect();
        self
    }
}

fn place_of(run: &Run) -> Cell {
    let body = &run.racer().body;
    let cell = run.terrain().cell_at(body.x + TILE / 2, body.y + TILE / 2);
    Cell {
        row: cell.row.max(0),
        ..cell
    }
}
