//! A level that can be played.

use super::{Area, Cell, Draft, PipeLink, Style, TILE, Theme, Tile, Version, pipes::ProgressSpan};

/// How far left of the flagpole a boss's gate stands.
pub(super) const GATE_COLUMNS: i32 = 2;

/// A level that has passed every check. Nothing changes it: a run keeps its changes to itself.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Level {
    pub name: String,
    /// The clock's starting value.
    pub time: u32,
    pub style: Style,
    /// The first is the main area, with the start, the checkpoints and the flagpole.
    pub areas: Vec<Area>,
    /// The top left corner of the racer's box.
    pub start: (i64, i64),
    pub pole_column: i32,
    /// From left to right, one to a column.
    pub checkpoints: Vec<Cell>,
    pub links: Vec<PipeLink>,
    pub boss: Option<Cell>,
    pub has_creatures: bool,
    pub version: Version,
    pub(super) spans: Vec<ProgressSpan>,
}

impl Level {
    pub fn main(&self) -> &Area {
        &self.areas[0]
    }

    pub fn theme(&self) -> Theme {
        self.main().theme
    }

    /// Every cell of every area, with its tile.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        self.areas.iter().flat_map(Area::cells)
    }

    pub fn count(&self, tile: Tile) -> usize {
        self.cells().filter(|&(_, found)| found == tile).count()
    }

    /// The column that is a wall for as long as the boss stands.
    pub fn gate_column(&self) -> Option<i32> {
        self.boss.map(|_| self.pole_column - GATE_COLUMNS)
    }

    /// The x in the main area that is as far along as `x` is in `area`.
    pub fn progress_at(&self, area: u8, x: i64) -> i64 {
        match area.checked_sub(1) {
            Some(side) => self.spans[usize::from(side)].progress_at(x),
            None => x,
        }
    }

    /// The racer's x, and progress, on reaching the flagpole.
    pub fn finish_x(&self) -> i64 {
        i64::from(self.pole_column) * TILE - TILE / 2
    }

    pub fn to_draft(&self) -> Draft {
        Draft {
            name: self.name.clone(),
            time: self.time,
            style: self.style,
            areas: self.areas.clone(),
        }
    }

    pub fn to_text(&self) -> String {
        self.to_draft().to_text()
    }
}
