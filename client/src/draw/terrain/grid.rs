//! The tiles that a chunk's pictures depend on. While they stay the same, so do the pictures.

use crate::draw::view_rect::TILE;
use flagrush_shared::level::{Area, Cell, Column, ROWS, Tile};

pub const CHUNK_COLUMNS: i32 = 16;
/// A prop in the next chunk can reach into this one, and depends on its own neighbours.
const MARGIN: i32 = 2;

#[derive(PartialEq, Eq)]
pub struct ChunkGrid {
    pub first_column: i32,
    /// Whether the racer has a whip, and would try it on a barrel or a brazier.
    pub has_whip: bool,
    columns: [Column; (CHUNK_COLUMNS + 2 * MARGIN) as usize],
}

impl ChunkGrid {
    /// With `extend_ground`, the ground continues past the area's ends, so that it never stops in view.
    pub fn read(area: &Area, chunk: i32, extend_ground: bool) -> Self {
        let first_column = chunk * CHUNK_COLUMNS;
        let mut columns = [[Tile::Sky; ROWS]; _];
        for (index, tiles) in (first_column - MARGIN - area.first_column..).zip(&mut columns) {
            let edge = if index < 0 {
                area.columns.first()
            } else {
                area.columns.last()
            };
            if let Some(own) = area.columns.get(index as usize) {
                *tiles = *own;
            } else if let Some(edge) = edge.filter(|_| extend_ground) {
                for (tile, &edge) in tiles.iter_mut().zip(edge) {
                    if matches!(edge, Tile::Ground | Tile::Stone | Tile::Lava) {
                        *tile = edge;
                    }
                }
            }
        }
        Self {
            first_column,
            has_whip: false,
            columns,
        }
    }

    /// Whether any of the chunk's pictures can depend on a column.
    pub fn reaches(&self, column: i32) -> bool {
        (-MARGIN..CHUNK_COLUMNS + MARGIN).contains(&(column - self.first_column))
    }

    /// Leaves out the brick in a cell, if there is one: it is smashed, or drawn as it bounces.
    pub fn remove_brick(&mut self, cell: Cell) {
        let column = self
            .columns
            .get_mut((cell.column - self.first_column + MARGIN) as usize);
        if let Some(tile @ Tile::Brick) = column.and_then(|tiles| tiles.get_mut(cell.row as usize))
        {
            *tile = Tile::Sky;
        }
    }

    /// `column` counts from the chunk's first. Ground, stone and lava go on above and below the level.
    pub fn tile(&self, column: i32, row: i32) -> Tile {
        let nearest = row.clamp(0, ROWS as i32 - 1);
        match self.columns[(column + MARGIN) as usize][nearest as usize] {
            tile @ (Tile::Ground | Tile::Stone | Tile::Lava) => tile,
            tile if row == nearest => tile,
            _ => Tile::Sky,
        }
    }

    /// How far a tile's top left corner is from any other kind than `mass`, in art pixels, up to two tiles.
    pub fn depth(&self, column: i32, row: i32, mass: Tile) -> i32 {
        let mut depth = 2 * TILE;
        for dx in -2..2 {
            for dy in -2..2 {
                if self.tile(column + dx, row + dy) != mass {
                    let tiles_away =
                        usize::from(dx == -2 || dx == 1) + usize::from(dy == -2 || dy == 1);
                    depth = depth.min([0, TILE, TILE * 3 / 2][tiles_away]);
                }
            }
        }
        depth
    }

    /// Whether a prop here would get in nothing's way.
    pub fn is_open(&self, column: i32, row: i32) -> bool {
        let tile = self.tile(column, row);
        matches!(tile, Tile::Sky | Tile::Start) || tile.is_creature()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use flagrush_shared::course::endless;
    use flagrush_shared::level::Theme;

    #[test]
    fn a_chunk_is_unchanged_when_the_endless_window_slides() {
        let read = |piece, chunk| ChunkGrid::read(&endless::window(7, piece), chunk, true);
        assert!(read(3, 12) == read(4, 12));
        assert!(read(3, 12) != read(3, 13));
    }

    #[test]
    fn a_smashed_brick_changes_its_chunk_and_the_one_that_it_touches() {
        let mut area = Area::blank(0, Theme::Overworld, 64);
        area.columns[16][9] = Tile::Brick;
        let changes = |chunk| {
            let mut grid = ChunkGrid::read(&area, chunk, true);
            grid.remove_brick(area.cell(16, 9));
            grid != ChunkGrid::read(&area, chunk, true)
        };
        assert_eq!([0, 1, 2].map(changes), [true, true, false]);
    }
}
