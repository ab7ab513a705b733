//! One resumable best-first search over real runs. Its [`Manner`] makes it greedy, a flood or a beam.

use std::{cmp::Ordering, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{
    BUDGET_TICKS,
    guide::{Guide, PARTS},
    manner::{Manner, Order},
    moves::{Move, for_each_choice},
};
use crate::{
    keys::{Keys, Tape},
    level::{Cell, MAX_AREAS, TILE, Tile},
    run::{Interlude, Run},
};

/// What a change of keys costs, in [`PARTS`] of a tick: enough to settle a tie, and no more.
const KEY_CHANGE_COST: i64 = 6;
/// A beam that has come no nearer its goal for this long is stuck.
const PATIENCE_TICKS: u32 = 400;
/// These two keep a search within about 200 MB. Waiting states count by their [`weight`].
const MOST_STATES: usize = 3_000_000;
const MOST_WAITING_STATES: usize = 300_000;
/// This many actors take as long to step, and as much room, as the rest of a run.
const ACTORS_PER_WEIGHT: usize = 5;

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

/// A move, and where in the trail the one before it is.
#[derive(Clone, Copy)]
struct Link {
    previous: Option<u32>,
    last: Move,
}

struct Node {
    rank: (u32, i64),
    state: Box<State>,
}

struct State {
    run: Run,
    link: Link,
    key_changes: u32,
    time_left: i64,
}

/// Where a beam has got to.
#[derive(Default)]
struct Layer {
    number: u32,
    taken: [u16; MAX_AREAS],
    /// The least time left so far, and the tick on which it was seen.
    nearest: Option<(i64, u32)>,
}

pub struct Search {
    root: Run,
    goal: Goal,
    guide: Guide,
    allowed: fn(&Run) -> bool,
    manner: Manner,
    /// What to try if this manner finds nothing, last first.
    fallbacks: Vec<Manner>,
    open: BinaryHeap<Node>,
    /// The most wealth with which each sort of state has been seen.
    seen: FxHashMap<u64, u8>,
    trail: Vec<Link>,
    layer: Layer,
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
            open: BinaryHeap::new(),
            seen: FxHashMap::default(),
            trail: Vec::new(),
            layer: Layer::default(),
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
            let node = self.open.pop();
            // A beam goes on until no state can beat its arrival; any other search takes the first.
            let may_beat = |tick: u32| {
                self.manner.is_beam()
                    && node
                        .as_ref()
                        .is_some_and(|node| node.state.run.tick() < tick)
            };
            if let Some((_, link)) = self.arrival.filter(|((tick, _), _)| !may_beat(*tick)) {
                return Some(Ending::Found(self.keys_to(link)));
            }
            if self.goal == Goal::BumpAll && self.unbumped.is_empty() {
                return Some(Ending::Found(Tape::default()));
            }
            let waiting = self.open.len() * node.as_ref().map_or(1, |node| weight(&node.state.run));
            let too_large = self.seen.len() > MOST_STATES || waiting > MOST_WAITING_STATES;
            match node.filter(|_| !too_large) {
                _ if self.ticks_spent > BUDGET_TICKS && !self.manner.is_beam() => {
                    return Some(Ending::OutOfBudget);
                }
                Some(node) if self.admits(&node) => {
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
        self.open.clear();
        self.seen.clear();
        self.trail.clear();
        self.layer = Layer::default();
        let link = Link {
            previous: None,
            last: Move::default(),
        };
        self.enqueue(self.root.clone(), link, 0);
    }

    /// A beam weeds its states out as it takes them, when the best of a layer come first.
    fn admits(&mut self, node: &Node) -> bool {
        let run = &node.state.run;
        let Order::Beam(width) = self.manner.order else {
            let wealth = self.manner.wealth(run);
            let outdone = || {
                self.seen
                    .get(&self.manner.likeness(run))
                    .is_some_and(|&best| best > wealth)
            };
            return self.manner.order != Order::RichFlood || !outdone();
        };
        if node.rank.0 != self.layer.number {
            self.layer = Layer {
                number: node.rank.0,
                nearest: self.layer.nearest,
                ..Layer::default()
            };
            self.seen.clear();
        }
        let area = usize::from(run.racer().area);
        if self.layer.taken[area] >= width || !self.is_new(run) {
            return false;
        }
        self.layer.taken[area] += 1;
        let here = (node.state.time_left, run.tick());
        let nearest = self.layer.nearest.map_or(here, |nearest| nearest.min(here));
        self.layer.nearest = Some(nearest);
        run.tick() < nearest.1 + PATIENCE_TICKS
    }

    fn is_new(&mut self, run: &Run) -> bool {
        let (likeness, wealth) = (self.manner.likeness(run), self.manner.wealth(run));
        let is_new = self.seen.get(&likeness).is_none_or(|&best| best < wealth);
        if is_new {
            self.seen.insert(likeness, wealth);
        }
        is_new
    }

    fn expand(&mut self, parent: &State) {
        self.states += 1;
        let previous = Some(self.trail.len() as u32);
        self.trail.push(parent.link);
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
        !arrived && !at_flag && (self.manner.is_beam() || self.is_new(run))
    }

    fn enqueue(&mut self, run: Run, link: Link, key_changes: u32) {
        let time_left = match self.goal {
            Goal::Tick(tick) => i64::from(tick.saturating_sub(run.tick())) * PARTS,
            _ => self.guide.time_left(&run),
        };
        self.open.push(Node {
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

    fn keys_to(&self, mut link: Link) -> Tape {
        let mut moves = Vec::new();
        while let Some(previous) = link.previous {
            moves.push(link.last);
            link = self.trail[previous as usize];
        }
        let mut tape = Tape::default();
        moves.iter().rev().for_each(|step| step.record(&mut tape));
        tape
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

/// A crowded run counts as several, so that a budget means the same time on any level.
fn weight(run: &Run) -> usize {
    1 + run.actors().len() / ACTORS_PER_WEIGHT
}

fn place_of(run: &Run) -> Cell {
    let body = &run.racer().body;
    let cell = run.terrain().cell_at(body.x + TILE / 2, body.y + TILE / 2);
    Cell {
        row: cell.row.max(0),
        ..cell
    }
}

/// The heap gives its greatest first, so a lower rank is the greater node.
impl Ord for Node {
    fn cmp(&self, other: &Node) -> Ordering {
        other.rank.cmp(&self.rank)
    }
}

impl PartialOrd for Node {
    fn partial_cmp(&self, other: &Node) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Node) -> bool {
        self.rank == other.rank
    }
}

impl Eq for Node {}
