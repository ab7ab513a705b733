//! Single tiles of an area.

use flagrush_shared::level::{Area, Tile};

/// A column and a row of the area being edited.
pub type TilePos = (i32, i32);

/// Does nothing outside the grid.
pub fn put(area: &mut Area, (column, row): TilePos, tile: Tile) {
    let tiles = area.columns.get_mut(column as usize);
    if let Some(place) = tiles.and_then(|tiles| tiles.get_mut(row as usize)) {
        *place = tile;
    }
}

pub fn find_start(area: &Area) -> Option<TilePos> {
    let (cell, _) = area.cells().find(|&(_, tile)| tile == Tile::Start)?;
    Some((cell.column, cell.row))
}
