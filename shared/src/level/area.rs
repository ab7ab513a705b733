//! One grid of tiles, and the units that it is measured in.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Theme, Tile};

/// One pixel. Lengths and speeds are `i64` in 1/65536 px.
pub const PX: i64 = 1 << 16;
pub const TILE: i64 = 32 * PX;
pub const ROWS: usize = 15;

/// A column's tiles, from the top.
pub type Column = [Tile; ROWS];

pub const fn column_at(x: i64) -> i32 {
    x.div_euclid(TILE) as i32
}

pub const fn row_at(y: i64) -> i32 {
    column_at(y)
}

/// A tile's place in a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    pub area: u8,
    pub column: i32,
    pub row: i32,
}

impl Cell {
    /// The left edge.
    pub const fn x(self) -> i64 {
        self.column as i64 * TILE
    }

    /// The top edge.
    pub const fn y(self) -> i64 {
        self.row as i64 * TILE
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Area {
    /// Its place among the level's areas.
    pub index: u8,
    pub name: String,
    pub theme: Theme,
    /// The number of `columns[0]`: 0 in a level, and ever greater on an endless course.
    pub first_column: i32,
    pub columns: Vec<Column>,
}

impl Area {
    /// An area of nothing but sky.
    pub fn blank(index: u8, theme: Theme, columns: usize) -> Area {
        Area {
            index,
            name: String::new(),
            theme,
            first_column: 0,
            columns: vec![[Tile::Sky; ROWS]; columns],
        }
    }

    pub fn column_range(&self) -> Range<i32> {
        self.first_column..self.first_column + self.columns.len() as i32
    }

    /// The tile as the level has it, before any run changes it. Outside the grid there is sky.
    #[inline]
    pub fn tile(&self, column: i32, row: i32) -> Tile {
        let tiles = self.columns.get((column - self.first_column) as usize);
        *tiles
            .and_then(|tiles| tiles.get(row as usize))
            .unwrap_or(&Tile::Sky)
    }

    pub const fn cell(&self, column: i32, row: i32) -> Cell {
        let area = self.index;
        Cell { area, column, row }
    }

    /// Every cell with its tile, column by column.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        (0..).zip(self.columns.as_flattened()).map(|(at, &tile)| {
            let rows = ROWS as i32;
            (self.cell(self.first_column + at / rows, at % rows), tile)
        })
    }
}
