//! Joins pieces end to end, each raised to meet the ground before it.

use super::{Piece, piece::ground_height};
use crate::level::{Column, ROWS, Tile};

/// The level ground either side of a checkpoint, which is a respawned racer's run-up.
const CHECKPOINT_MARGIN: usize = 1;
/// The level ground after a step down, besides a column for each row of the step.
const LANDING_COLUMNS: usize = 1;

#[derive(Debug, Clone, Copy)]
pub struct Placement {
    pub piece: &'static Piece,
    pub first_column: usize,
    /// The rows that it was raised by.
    pub lift: usize,
}

#[derive(Default)]
pub struct Layout {
    pub columns: Vec<Column>,
    pub placements: Vec<Placement>,
}

impl Layout {
    /// The height of the ground at the right end, or none before the first piece.
    fn height(&self) -> Option<usize> {
        self.columns.last().map(ground_height)
    }

    /// Whether the piece can come next: the ground may step down to it, but never up.
    pub fn admits(&self, piece: &Piece) -> bool {
        self.height().is_none_or(|it| it >= piece.entry_height())
    }

    pub fn add(&mut self, piece: &'static Piece) {
        let above = (self.height().unwrap_or(0)).saturating_sub(piece.entry_height());
        let lift = above.min(piece.headroom());
        if lift < above {
            self.add_flat(piece.entry_height() + lift, LANDING_COLUMNS + above - lift);
        }
        let first_column = self.columns.len();
        self.placements.push(Placement {
            piece,
            first_column,
            lift,
        });
        let raised = piece.columns.iter().map(|column| raised(column, lift));
        self.columns.extend(raised);
    }

    pub fn add_checkpoint(&mut self) {
        let (height, at) = (self.height().unwrap_or(0), self.columns.len());
        self.add_flat(height, 2 * CHECKPOINT_MARGIN + 1);
        self.columns[at + CHECKPOINT_MARGIN][ROWS - height - 1] = Tile::Checkpoint;
    }

    fn add_flat(&mut self, height: usize, columns: usize) {
        let mut flat = [Tile::Sky; ROWS];
        flat[ROWS - height..].fill(Tile::Ground);
        self.columns.extend(std::iter::repeat_n(flat, columns));
    }
}

/// The bottom tile is repeated below, so that ground, pipes and pits go all the way down.
fn raised(column: &Column, lift: usize) -> Column {
    std::array::from_fn(|row| column[(row + lift).min(ROWS - 1)])
}
