//! Levels: their tiles, their text, and the checks that a playable one passes.

mod area;
mod catalog;
mod checks;
mod clock;
mod draft;
mod fault;
mod limits;
mod pipes;
mod playable;
mod reader;
mod theme;
mod tile;
mod version;

pub use area::{Area, Cell, Column, PX, ROWS, TILE, column_at, row_at};
pub use catalog::{Catalog, CatalogEntry};
pub use clock::{clock_seconds, clock_units};
pub use draft::{Draft, UNTITLED};
pub use fault::{Fault, Problem};
pub use limits::*;
pub use pipes::PipeLink;
pub use playable::Level;
pub use reader::WINDOWS_1252_WARNING;
pub use theme::{Style, Theme};
pub use tile::{Group, Tile};
pub use version::Version;
