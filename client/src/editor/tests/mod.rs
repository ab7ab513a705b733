mod history;
mod painting;
mod review;
mod workspace;

use flagrush_shared::keys::{Keys, Tape};
use flagrush_shared::level::{Catalog, Draft, MAX_COLUMNS, Style, Theme, Tile};

use super::grid::TilePos;
use super::history::{HistoryDirection, MAX_STEPS};
use super::shape::standing_place;
use super::*;

const STONE: Brush = Brush::Tile(Tile::Stone);

fn document() -> Document {
    Document::new(starter())
}

fn stroke(document: &mut Document, tool: Tool, brush: Brush, path: &[TilePos]) {
    document.begin_stroke(tool, brush, path[0]);
    path.iter()
        .for_each(|&position| document.drag_stroke(position));
    document.end_stroke();
}

/// The piece of the area with this top left corner, as large as `expected`.
#[track_caller]
fn assert_shows(document: &Document, (left, top): TilePos, expected: &[&str]) {
    let row = |row: i32| {
        (0..expected[0].len() as i32)
            .map(|column| document.area().tile(left + column, top + row).glyph())
            .collect()
    };
    let found: Vec<String> = (0..expected.len() as i32).map(row).collect();
    assert_eq!(found, expected);
}

fn reviewed(draft: &Draft) -> Review {
    let mut review = Review::default();
    review.update(draft, &AuthorRuns::default());
    while !review.is_done() {
        review.advance(10_000);
    }
    review
}
