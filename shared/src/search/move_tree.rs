//! The moves that a search has made, from which the keys to any of its states are read back.

use super::moves::Move;
use crate::keys::Tape;

/// A move, and the index of its parent in the tree. The default stands for the first state.
#[derive(Clone, Copy, Default)]
pub struct TreeNode {
    pub previous: Option<u32>,
    pub last: Move,
}

#[derive(Default)]
pub struct MoveTree(Vec<TreeNode>);

impl MoveTree {
    /// Returns the index that this node's children have as `previous`.
    pub fn add(&mut self, path: TreeNode) -> Option<u32> {
        self.0.push(path);
        Some(self.0.len() as u32 - 1)
    }

    pub fn memory_bytes(&self) -> usize {
        self.0.capacity() * size_of::<TreeNode>()
    }

    pub fn keys_to(&self, mut path: TreeNode) -> Tape {
        let mut moves = Vec::new();
        while let Some(previous) = path.previous {
            moves.push(path.last);
            path = self.0[previous as usize];
        }
        let mut tape = Tape::default();
        moves.iter().rev().for_each(|step| step.record(&mut tape));
        tape
    }
}
