//! A search's open list and its set of visited states.

use std::{cmp::Ordering, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{
    move_tree::TreeNode,
    strategy::{Order, Strategy},
};
use crate::{level::MAX_AREAS, run::Run};

/// A beam that has come no nearer its goal for this long is stuck.
const MAX_STALLED_TICKS: u32 = 400;
/// These two keep a search within about 200 MB. Waiting states count by their [`weight`].
const MAX_STATES: usize = 3_000_000;
const MAX_WAITING_STATES: usize = 300_000;
/// This many actors take as long to step, and as much room, as the rest of a run.
const ACTORS_PER_WEIGHT: usize = 5;

pub struct Node {
    pub rank: (u32, i64),
    pub state: Box<SearchState>,
}

pub struct SearchState {
    pub run: Run,
    pub path: TreeNode,
    pub key_changes: u32,
    pub time_left: i64,
}

/// The layer that a beam is expanding.
#[derive(Default)]
struct BeamLayer {
    number: u32,
    taken: [u16; MAX_AREAS],
    /// The least time left so far, and the tick on which it was seen.
    nearest: Option<(i64, u32)>,
}

#[derive(Default)]
pub struct Frontier {
    pub open: BinaryHeap<Node>,
    /// For each state key, the most resources that it has been visited with.
    seen: FxHashMap<u64, u8>,
    layer: BeamLayer,
}

impl Frontier {
    /// Assumes that every open state has the [`weight`] of the `next` one.
    pub fn is_too_large(&self, next: Option<&Node>) -> bool {
        let waiting = self.open.len() * next.map_or(1, |node| weight(&node.state.run));
        self.seen.len() > MAX_STATES || waiting > MAX_WAITING_STATES
    }

    /// An estimate, which assumes that every open state has the [`weight`] of the next one.
    pub fn memory_bytes(&self) -> usize {
        let weight = self.open.peek().map_or(1, |node| weight(&node.state.run));
        self.open.capacity() * size_of::<Node>()
            + self.open.len() * weight * size_of::<SearchState>()
            + self.seen.capacity() * size_of::<(u64, u8)>()
    }

    /// Whether to expand a popped node. A beam prunes here, as the best of a layer pop first.
    pub fn admits(&mut self, strategy: Strategy, node: &Node) -> bool {
        let run = &node.state.run;
        let Order::Beam(width) = strategy.order else {
            let resources = strategy.resources(run);
            let is_dominated = || {
                self.seen
                    .get(&strategy.state_key(run))
                    .is_some_and(|&best| best > resources)
            };
            return strategy.order != Order::CoinFlood || !is_dominated();
        };
        if node.rank.0 != self.layer.number {
            self.layer = BeamLayer {
                number: node.rank.0,
                nearest: self.layer.nearest,
                ..BeamLayer::default()
            };
            self.seen.clear();
        }
        let area = usize::from(run.racer().area);
        if self.layer.taken[area] >= width || !self.is_new(strategy, run) {
            return false;
        }
        self.layer.taken[area] += 1;
        let here = (node.state.time_left, run.tick());
        let nearest = self.layer.nearest.map_or(here, |nearest| nearest.min(here));
        self.layer.nearest = Some(nearest);
        run.tick() < nearest.1 + MAX_STALLED_TICKS
    }

    pub fn is_new(&mut self, strategy: Strategy, run: &Run) -> bool {
        let (state_key, resources) = (strategy.state_key(run), strategy.resources(run));
        let is_new = self
            .seen
            .get(&state_key)
            .is_none_or(|&best| best < resources);
        if is_new {
            self.seen.insert(state_key, resources);
        }
        is_new
    }
}

/// A crowded run counts as several, so that a budget means the same time on any level.
pub fn weight(run: &Run) -> usize {
    1 + run.actors().len() / ACTORS_PER_WEIGHT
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
