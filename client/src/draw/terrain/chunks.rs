//! Static tiles are painted a chunk at a time, and only the chunks in view are kept.

use super::dynamic_tiles::{self, TerrainState};
use super::grid::{CHUNK_COLUMNS, ChunkGrid};
use super::tile_painter;
use crate::draw::art::ThemeArt;
use crate::draw::canvas::CanvasImage;
use crate::draw::drawer::SpriteDrawer;
use crate::draw::view_rect::TILE;
use flagrush_shared::course::endless;
use flagrush_shared::level::{ROWS, Style, Theme};

struct Chunk {
    grid: ChunkGrid,
    theme: Theme,
    props: CanvasImage,
    terrain: CanvasImage,
    pipes: CanvasImage,
    flames: Vec<(i32, i32)>,
    /// The columns and rows of the tiles that are drawn afresh in each frame.
    dynamic_tiles: Vec<(i32, i32)>,
}

impl Chunk {
    fn new(grid: ChunkGrid, theme: Theme) -> Self {
        let planes = tile_painter::paint(&grid, ThemeArt::of(theme));
        let mut dynamic_tiles = Vec::new();
        for column in 0..CHUNK_COLUMNS {
            for row in 0..ROWS as i32 {
                if dynamic_tiles::is_dynamic(grid.tile(column, row), grid.tile(column, row - 1)) {
                    dynamic_tiles.push((grid.first_column + column, row));
                }
            }
        }
        Self {
            grid,
            theme,
            props: CanvasImage::new(&planes.props),
            terrain: CanvasImage::new(&planes.terrain),
            pipes: CanvasImage::new(&planes.pipes),
            flames: planes.flames,
            dynamic_tiles,
        }
    }

    fn left(&self) -> i32 {
        self.grid.first_column * TILE
    }
}

#[derive(Default)]
pub struct Chunks(Vec<Chunk>);

impl Chunks {
    /// Compares each chunk in view with the tiles that it was painted from. Nothing has to say
    /// that a run restarted or rewound, or that the editor changed something.
    pub fn refresh(&mut self, drawer: &SpriteDrawer, track: &TerrainState) {
        let area = track.terrain.area;
        let in_view = drawer.view.strips(CHUNK_COLUMNS * TILE);
        let near = in_view.start - 1..in_view.end + 1;
        self.0
            .retain(|chunk| near.contains(&(chunk.grid.first_column / CHUNK_COLUMNS)));
        for number in in_view {
            let mut grid = ChunkGrid::read(area, number, track.run.is_some());
            grid.has_whip = track.run.is_some_and(|run| run.style() == Style::Hunter);
            let changes = track.terrain.changes.cells();
            let first = changes.partition_point(|&cell| cell < area.cell(grid.first_column - 2, 0));
            for &cell in &changes[first..] {
                if cell.area != area.index || !grid.reaches(cell.column) {
                    break;
                }
                grid.remove_brick(cell);
            }
            track
                .bounces
                .iter()
                .for_each(|bounce| grid.remove_brick(bounce.cell));
            let is_endless = track.run.is_some_and(|run| run.level().is_none());
            let theme = if is_endless {
                endless::theme_at(grid.first_column.max(0))
            } else {
                area.theme
            };
            if !self.0.iter().any(|chunk| {
                chunk.grid.first_column == grid.first_column
                    && chunk.theme == theme
                    && chunk.grid == grid
            }) {
                self.0
                    .retain(|chunk| chunk.grid.first_column != grid.first_column);
                self.0.push(Chunk::new(grid, theme));
            }
        }
    }

    pub fn draw_props(&self, drawer: &SpriteDrawer) {
        for chunk in &self.0 {
            drawer.picture(&chunk.props, chunk.left().into(), 0.0);
            chunk
                .flames
                .iter()
                .for_each(|&(x, y)| drawer.flame(chunk.left() + x, y));
        }
    }

    pub fn draw_terrain(&self, drawer: &SpriteDrawer, track: &TerrainState) {
        let columns = drawer.view.strips(TILE);
        for chunk in &self.0 {
            drawer.picture(&chunk.terrain, chunk.left().into(), 0.0);
        }
        for chunk in &self.0 {
            for &(column, row) in &chunk.dynamic_tiles {
                if column >= columns.start - 1 && column <= columns.end {
                    track.draw_dynamic_tile(drawer, column, row);
                }
            }
        }
        track.draw_extras(drawer);
    }

    pub fn draw_pipes(&self, drawer: &SpriteDrawer) {
        self.0
            .iter()
            .for_each(|chunk| drawer.picture(&chunk.pipes, chunk.left().into(), 0.0));
    }
}
