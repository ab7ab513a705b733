//! One press, drag and release of a tool.

use flagrush_shared::level::{Draft, ROWS, Tile};

use super::brush::Brush;
use super::grid::{TilePos, find_start, put};
use super::shape::stretch;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Rectangle,
    Erase,
    /// Dragging right inserts columns, and dragging left removes them.
    Stretch,
    /// Moves the view and changes nothing.
    Pan,
}

pub(super) struct Stroke {
    tool: Tool,
    brush: Brush,
    from: TilePos,
    last: Option<TilePos>,
    pub before: Draft,
    /// Whether it has been painted round the start.
    pub covers_start: bool,
}

impl Stroke {
    pub fn new(tool: Tool, brush: Brush, from: TilePos, before: Draft) -> Stroke {
        let brush = if tool == Tool::Erase {
            Brush::ERASER
        } else {
            brush
        };
        Stroke {
            tool,
            brush,
            from,
            last: None,
            before,
            covers_start: false,
        }
    }

    pub fn is_erasing(&self) -> bool {
        self.brush == Brush::ERASER
    }

    pub fn drag(&mut self, to: TilePos, draft: &mut Draft, area: usize) {
        let last = self.last.replace(to);
        if last == Some(to) || self.tool == Tool::Pan {
            return;
        }
        self.paint(last, to, draft, area);
        let main = &mut draft.areas[0];
        if self.tool != Tool::Stretch
            && find_start(main).is_none()
            && let Some(start) = find_start(&self.before.areas[0])
        {
            put(main, start, Tile::Start);
            self.covers_start = true;
        }
    }

    fn paint(&mut self, last: Option<TilePos>, to: TilePos, draft: &mut Draft, area: usize) {
        let tile = self.brush.tile();
        if matches!(self.tool, Tool::Draw | Tool::Erase) && !self.brush.is_single() {
            // A quick drag skips cells between two reports of the pointer.
            let from = last.unwrap_or(to);
            let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
            for step in 0..=steps {
                let between = |from: i32, to: i32| {
                    from + (2 * (to - from) * step + steps).div_euclid(2 * steps)
                };
                put(
                    &mut draft.areas[area],
                    (between(from.0, to.0), between(from.1, to.1)),
                    tile,
                );
            }
            return;
        }

        // The other strokes are shapes, drawn afresh as their far end moves.
        self.covers_start = false;
        let columns = &self.before.areas[area].columns;
        draft.areas[area].columns.clone_from(columns);
        let inside = |(column, row): TilePos| {
            (
                column.clamp(0, columns.len() as i32 - 1),
                row.clamp(0, ROWS as i32 - 1),
            )
        };
        let (from, corner) = (inside(self.from), inside(to));
        if self.tool == Tool::Stretch {
            stretch(&mut draft.areas[area], from.0 as usize, to.0 - self.from.0);
        } else if self.brush.is_single() {
            self.brush.place(draft, area, from, corner);
        } else {
            for column in from.0.min(corner.0)..=from.0.max(corner.0) {
                for row in from.1.min(corner.1)..=from.1.max(corner.1) {
                    put(&mut draft.areas[area], (column, row), tile);
                }
            }
        }
    }
}
