//! The track. What stands still is painted a chunk at a time, and only the chunks in view are kept.

mod fixtures;
mod grid;
mod masonry;

pub use fixtures::{Knock, Track};

use super::pen::Pen;
use super::picture::Picture;
use super::setting;
use super::window::TILE;
use flagrush_shared::course::endless;
use flagrush_shared::level::{ROWS, Theme};
use grid::{CHUNK_COLUMNS, Grid};

struct Chunk {
    grid: Grid,
    theme: Theme,
    props: Picture,
    terrain: Picture,
    pipes: Picture,
    flames: Vec<(i32, i32)>,
    /// The columns and rows of the tiles that are drawn afresh in each frame.
    fixtures: Vec<(i32, i32)>,
}

impl Chunk {
    fn new(grid: Grid, theme: Theme) -> Self {
        let planes = masonry::paint(&grid, setting::of(theme));
        let mut fixtures = Vec::new();
        for column in 0..CHUNK_COLUMNS {
            for row in 0..ROWS as i32 {
                if fixtures::is_fixture(grid.tile(column, row), grid.tile(column, row - 1)) {
                    fixtures.push((grid.first_column + column, row));
                }
            }
        }
        Self {
            grid,
            theme,
            props: Picture::new(&planes.props),
            terrain: Picture::new(&planes.terrain),
            pipes: Picture::new(&planes.pipes),
            flames: planes.flames,
            fixtures,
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
    pub fn refresh(&mut self, pen: &Pen, track: &Track) {
        let area = track.terrain.area;
        let in_view = pen.window.strips(CHUNK_COLUMNS * TILE);
        let near = in_view.start - 1..in_view.end + 1;
        self.0
            .retain(|chunk| near.contains(&(chunk.grid.first_column / CHUNK_COLUMNS)));
        for number in in_view {
            let mut grid = Grid::read(area, number, track.run.is_some());
            let changes = track.terrain.changes.cells();
            let first = changes.partition_point(|&cell| cell < area.cell(grid.first_column - 2, 0));
            for &cell in &changes[first..] {
                if cell.area != area.index || !grid.reaches(cell.column) {
                    break;
                }
                grid.lift_brick(cell);
            }
            track
                .knocks
                .iter()
                .for_each(|knock| grid.lift_brick(knock.cell));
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

    pub fn draw_props(&self, pen: &Pen) {
        for chunk in &self.0 {
            pen.picture(&chunk.props, chunk.left().into(), 0.0);
            chunk
                .flames
                .iter()
                .for_each(|&(x, y)| pen.flame(chunk.left() + x, y));
        }
    }

    pub fn draw_terrain(&self, pen: &Pen, track: &Track) {
        let columns = pen.window.strips(TILE);
        for chunk in &self.0 {
            pen.picture(&chunk.terrain, chunk.left().into(), 0.0);
        }
        for chunk in &self.0 {
            for &(column, row) in &chunk.fixtures {
                if column >= columns.start - 1 && column <= columns.end {
                    track.draw_fixture(pen, column, row);
                }
            }
        }
        track.draw_extras(pen);
    }

    pub fn draw_pipes(&self, pen: &Pen) {
        self.0
            .iter()
            .for_each(|chunk| pen.picture(&chunk.pipes, chunk.left().into(), 0.0));
    }
}
