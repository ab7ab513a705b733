//! The states that a search has yet to go on from, and which of them are worth it.

use std::{cmp::Ordering, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{
    manner::{Manner, Order},
    trail::Link,
};
use crate::{level::MAX_AREAS, run::Run};

/// A beam that has come no nearer its goal for this long is stuck.
const PATIENCE_TICKS: u32 = 400;
/// These two keep a search within about 200 MB. Waiting states count by their [`weight`].
const MOST_STATES: usize = 3_000_000;
const MOST_WAITING_STATES: usize = 300_000;
/// This many actors take as long to step, and as much room, as the rest of a run.
const ACTORS_PER_WEIGHT: usize = 5;

pub struct Node {
    pub rank: (u32, i64),
    pub state: Box<State>,
}

pub struct State {
    pub run: Run,
    pub link: Link,
    pub key_changes: u32,
    pub time_left: i64,
}

/// Where a beam has got to.
#[derive(Default)]
struct Layer {
    number: u32,
    taken: [u16; MAX_AREAS],
    /// The least time left so far, and the tick on which it was seen.
    nearest: Option<(i64, u32)>,
}

#[derive(Default)]
pub struct Frontier {
    pub open: BinaryHeap<Node>,
    /// The most wealth with which each sort of state has been seen.
    seen: FxHashMap<u64, u8>,
    layer: Layer,
}

impl Frontier {
    /// Takes the waiting states to be as heavy as the `next` one.
    pub fn is_too_large(&self, next: Option<&Node>) -> bool {
        let waiting = self.open.len() * next.map_or(1, |node| weight(&node.state.run));
        self.seen.len() > MOST_STATES || waiting > MOST_WAITING_STATES
    }

    /// A beam weeds its states out as it takes them, when the best of a layer come first.
    pub fn admits(&mut self, manner: Manner, node: &Node) -> bool {
        let run = &node.state.run;
        let Order::Beam(width) = manner.order else {
            let wealth = manner.wealth(run);
            let outdone = || {
                self.seen
                    .get(&manner.likeness(run))
                    .is_some_and(|&best| best > wealth)
            };
            return manner.order != Order::RichFlood || !outdone();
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
        if self.layer.taken[area] >= width || !self.is_new(manner, run) {
            return false;
        }
        self.layer.taken[area] += 1;
        let here = (node.state.time_left, run.tick());
        let nearest = self.layer.nearest.map_or(here, |nearest| nearest.min(here));
        self.layer.nearest = Some(nearest);
        run.tick() < nearest.1 + PATIENCE_TICKS
    }

    pub fn is_new(&mut self, manner: Manner, run: &Run) -> bool {
        let (likeness, wealth) = (manner.likeness(run), manner.wealth(run));
        let is_new = self.seen.get(&likeness).is_none_or(|&best| best < wealth);
        if is_new {
            self.seen.insert(likeness, wealth);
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
