//! Draws an area's tiles.

mod chunks;
mod dynamic_tiles;
mod grid;
mod tile_painter;

pub use chunks::Chunks;
pub use dynamic_tiles::{Bounce, TerrainState};
