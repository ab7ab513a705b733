//! Levels: their tiles, their text, and the checks that a playable one passes.

mod area;
mod catalog;
mod checks;
mod clock;
mod draft;
mod fault;
mod pipes;
mod reader;
mod theme;
mod tile;
mod version;

pub use area::{Area, Cell, Column, PX, ROWS, TILE, column_at, row_at};
pub use catalog::{Catalog, Entry};
pub use clock::{clock_seconds, clock_units};
pub use draft::Draft;
pub use fault::{Fault, Problem};
pub use pipes::PipeLink;
pub use pipes::PipeLink as Link; // TEMPORARY
pub use theme::{Style, Theme};
pub use tile::{Group, Tile};
pub use version::Version;

pub const MAX_COLUMNS: usize = 2000;
pub const MAX_AREAS: usize = 8;
pub const MAX_NAME_CHARS: usize = 60;
/// In clock units: twenty minutes.
pub const MAX_TIME: u32 = 3000;
/// Twice what the most areas of the greatest width take.
pub const MAX_TEXT_BYTES: usize = 512 << 10;
/// The most creatures in any [`CROWD_COLUMNS`] columns of an area.
pub const MAX_CROWD: usize = 48;
pub const CROWD_COLUMNS: usize = 48;

/// What to tell someone whose file was not UTF-8 and had no byte order mark.
pub const WINDOWS_1252_WARNING: &str = "the file is not UTF-8, so it was read as Windows-1252; if a name looks wrong, save it as UTF-8";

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
    spans: Vec<pipes::ProgressSpan>,
}

impl Level {
    /// Reads a level file, or gives every fault in it, in the file's order.
    pub fn parse(text: &str) -> Result<Level, Vec<Fault>> {
        let (draft, mut faults) = reader::read(text)?;
        let level = checks::build(draft, &mut faults);
        faults.or(level)
    }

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
        self.boss.map(|_| self.pole_column - checks::GATE_COLUMNS)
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
