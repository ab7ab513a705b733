//! An area as one run has left it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::level::{Area, Cell, Tile, column_at, row_at};

/// The cells that a run has used up: bumped blocks, taken coins, beaten creatures.
///
/// Copies share the list until one of them changes it, which keeps a run cheap to clone.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changes(Arc<Vec<Cell>>);

impl Changes {
    /// In order of area, column and row.
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0.binary_search(&cell).is_ok()
    }

    /// Gives false if the cell was used up already.
    pub(crate) fn insert(&mut self, cell: Cell) -> bool {
        let free = self.0.binary_search(&cell).err();
        free.map(|at| Arc::make_mut(&mut self.0).insert(at, cell))
            .is_some()
    }

    pub(crate) fn remove(&mut self, cell: Cell) {
        if let Ok(at) = self.0.binary_search(&cell) {
            Arc::make_mut(&mut self.0).remove(at);
        }
    }

    pub(crate) fn forget_left_of(&mut self, column: i32) {
        Arc::make_mut(&mut self.0).retain(|cell| cell.column >= column);
    }
}

/// The one lookup through which the simulation and the renderer read tiles.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub area: &'a Area,
    pub changes: &'a Changes,
    /// From this column on all is wall: the end of the area, or a boss's gate.
    pub wall_column: i32,
}

impl Terrain<'_> {
    #[inline]
    pub fn tile(&self, column: i32, row: i32) -> Tile {
        let tile = self.area.tile(column, row);
        let used = tile.used();
        if used != tile && self.changes.contains(self.area.cell(column, row)) {
            used
        } else {
            tile
        }
    }

    /// Whether the point is in a solid tile. Left and right of the area is wall at any height.
    #[inline]
    pub fn is_solid(&self, x: i64, y: i64) -> bool {
        let (column, row) = (column_at(x), row_at(y));
        if column < self.area.first_column || column >= self.wall_column {
            return true;
        }
        // Nothing open ever turns solid, and a used block stays solid.
        let tile = self.area.tile(column, row);
        tile.is_solid() && (tile.used().is_solid() || self.tile(column, row).is_solid())
    }

    pub fn cell_at(&self, x: i64, y: i64) -> Cell {
        self.area.cell(column_at(x), row_at(y))
    }
}
