//! One open draft, with the tool, the cursor, the view and the checker's review.

use flagrush_shared::course::Course;
use flagrush_shared::keys::Tape;
use flagrush_shared::level::{Cell, MAX_COLUMNS, PX, ROWS, Tile, column_at, row_at};
use flagrush_shared::run::Run;
use flagrush_shared::search::Route;

use super::author_runs::AuthorRuns;
use super::brush::Brush;
use super::document::{Document, StartNotice};
use super::grid::TilePos;
use super::history::HistoryDirection;
use super::operation::{Operation, PointerButton};
use super::pointers::{Gesture, Pointers};
use super::review::Review;
use super::shape::standing_place;
use super::stroke::Tool;
use super::viewport::{CssPoint, TILE_PX, Viewport};

const ZOOM_STEP: f64 = 1.25;
/// The share of its push into the edge that a drag scrolls by on each frame.
const EDGE_SCROLL: f64 = 0.4;
const FIRST_CURSOR: TilePos = (6, 9);

/// What the page has to do after an operation.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct OperationResult {
    /// An edit, an undo or a redo was finished, so the draft needs saving.
    pub is_edited: bool,
    /// A stroke began, and whether it erases.
    pub began_stroke: Option<bool>,
    pub notice: Option<&'static str>,
}

pub struct Workspace {
    document: Document,
    review: Review,
    runs: AuthorRuns,
    tool: Tool,
    brush: Brush,
    cursor: TilePos,
    viewport: Viewport,
    pointers: Pointers,
}

impl Workspace {
    pub fn new(document: Document, runs: AuthorRuns) -> Workspace {
        let mut review = Review::default();
        review.update(document.draft(), &runs);
        Workspace {
            document,
            review,
            runs,
            tool: Tool::Draw,
            brush: Brush::Tile(Tile::Ground),
            cursor: FIRST_CURSOR,
            viewport: Viewport::default(),
            pointers: Pointers::default(),
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn review(&self) -> &Review {
        &self.review
    }

    pub fn runs(&self) -> &AuthorRuns {
        &self.runs
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn brush(&self) -> Brush {
        self.brush
    }

    pub fn cursor(&self) -> TilePos {
        self.cursor
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn apply(&mut self, operation: Operation) -> OperationResult {
        let (revision, was_stroking) = (self.document.revision(), self.document.is_stroking());
        self.perform(operation);
        self.clamp_viewport();

        let is_edited = self.document.revision() != revision;
        if is_edited {
            self.review.update(self.document.draft(), &self.runs);
        }
        OperationResult {
            is_edited,
            began_stroke: self.document.is_erasing().filter(|_| !was_stroking),
            notice: self.document.take_notice().map(StartNotice::message),
        }
    }

    /// Lets the checker simulate about `ticks` ticks. Returns whether it has more to do now.
    pub fn check(&mut self, ticks: u32) -> bool {
        let has_work = !self.review.is_done() && !self.document.is_stroking();
        if has_work {
            self.review.advance(ticks);
        }
        has_work
    }

    /// Keeps the author's keys, if they finish the level from its start.
    pub fn add_run(&mut self, keys: &Tape) {
        if let Some(level) = self.review.level().cloned()
            && let Some(route) = Route::played(&Run::race(level.clone()), keys.clone())
        {
            self.runs.add(level.version, &route);
            self.review.consider(&route);
        }
    }

    /// A run from the safe ground nearest the cursor. None if the start is in view, or no such
    /// ground is, or the draft cannot be played.
    pub fn run_in_view(&self) -> Option<Run> {
        let (level, area, viewport) = (self.review.level()?, self.document.area(), self.viewport);
        if area.index == 0 && viewport.shows_column(column_at(level.start.0)) {
            return None;
        }
        let near = if viewport.shows_column(self.cursor.0) {
            self.cursor
        } else {
            viewport.tile_at(viewport.middle_css())
        };
        let end_column = match area.index {
            0 => level.gate_column().unwrap_or(level.pole_column),
            _ => i32::MAX,
        };
        let reach = (viewport.width() / TILE_PX) as i32;
        let (column, row) = standing_place(area, near, reach, end_column)?;
        let (cell, course) = (area.cell(column, row), Course::Level(level.clone()));
        Some(Run::starting_at(course, cell.area, cell.x(), cell.y()))
    }

    /// Brings the cursor, and if need be the view, to where a test play was left.
    pub fn show_racer(&mut self, run: &Run) {
        let racer = run.racer();
        self.document.show_area(racer.area.into());
        let row = row_at(racer.body.y).clamp(0, ROWS as i32 - 1);
        self.cursor = (column_at(racer.body.x), row);
        if !self.viewport.shows_column(self.cursor.0) {
            self.viewport.centre_on((racer.body.x / PX) as f64);
        }
    }

    fn perform(&mut self, operation: Operation) {
        match operation {
            Operation::Tool(tool) => self.tool = tool,
            Operation::Brush(brush) => self.take_brush(brush),
            Operation::NextBrush(step) => self.take_brush(self.brush.neighbour(step)),
            Operation::Pick => self.pick(),
            Operation::Change(change) => self.document.change(change),
            Operation::Undo => self.document.go(HistoryDirection::Undo),
            Operation::Redo => self.document.go(HistoryDirection::Redo),
            Operation::ShowArea(index) => self.document.show_area(index.into()),
            Operation::GoTo(cell) => self.go_to(cell),
            Operation::ZoomIn => self.zoom(ZOOM_STEP),
            Operation::ZoomOut => self.zoom(1.0 / ZOOM_STEP),
            Operation::ScrollTo(share) => {
                let width = self.document.area().columns.len() as f64 * TILE_PX;
                self.viewport.centre_on(width * share);
            }
            Operation::MoveCursor(columns, rows) => self.step_cursor(columns, rows),
            Operation::BeginStroke { erasing } => self.begin_stroke(erasing),
            Operation::EndStroke => self.document.end_stroke(),
            Operation::PointerDown { id, at, button } => self.pointer_down(id, at, button),
            Operation::PointerMove { id, to } => self.pointer_move(id, to),
            Operation::PointerUp { id } => {
                self.pointers.release(id);
                self.document.end_stroke();
            }
            Operation::Wheel { at, by, zooms } => {
                self.viewport.wheel(at, by, zooms);
                self.follow_pointer(at);
            }
            Operation::Frame { size } => {
                self.viewport.resize(size);
                self.scroll_at_edges();
            }
        }
    }

    fn take_brush(&mut self, brush: Brush) {
        self.brush = brush;
        if self.tool != Tool::Rectangle {
            self.tool = Tool::Draw;
        }
    }

    fn pick(&mut self) {
        let (column, row) = self.cursor;
        self.take_brush(Brush::Tile(self.document.area().tile(column, row)));
    }

    fn zoom(&mut self, factor: f64) {
        self.viewport.magnify(factor, self.viewport.middle_css());
        self.viewport.reveal(self.cursor);
    }

    fn go_to(&mut self, cell: Cell) {
        self.document.show_area(cell.area.into());
        self.cursor = (cell.column, cell.row);
        self.viewport.centre_on(f64::from(cell.column) * TILE_PX);
        self.viewport.reveal(self.cursor);
    }

    /// Erasing keeps a rectangle's shape.
    fn begin_stroke(&mut self, erasing: bool) {
        let (tool, brush) = match self.tool {
            Tool::Rectangle if erasing => (Tool::Rectangle, Brush::ERASER),
            _ if erasing => (Tool::Erase, Brush::ERASER),
            Tool::Pan => return,
            tool => (tool, self.brush),
        };
        self.document.begin_stroke(tool, brush, self.cursor);
    }

    fn move_cursor(&mut self, to: TilePos) {
        self.cursor = to;
        self.document.drag_stroke(to);
    }

    fn step_cursor(&mut self, columns: i32, rows: i32) {
        let last_column = self.document.area().columns.len() as i32 - 1;
        let column = self
            .cursor
            .0
            .saturating_add(columns)
            .min(last_column)
            .max(0);
        self.move_cursor((column, (self.cursor.1 + rows).clamp(0, ROWS as i32 - 1)));
        self.viewport.reveal(self.cursor);
    }

    fn clamp_viewport(&mut self) {
        self.viewport.clamp_to(match self.tool {
            // A view that followed a shrinking level would drag the pointer further along it.
            Tool::Stretch if self.document.is_stroking() => MAX_COLUMNS,
            _ => self.document.area().columns.len(),
        });
    }

    /// After the view has moved under a pointer that has not.
    fn follow_pointer(&mut self, at: CssPoint) {
        self.clamp_viewport();
        self.move_cursor(self.viewport.tile_at(at));
    }

    fn pointer_down(&mut self, id: i32, at: CssPoint, button: PointerButton) {
        self.cursor = self.viewport.tile_at(at);
        let is_first = button != PointerButton::SecondFinger;
        self.pointers.press(id, at, self.cursor, is_first);
        match button {
            PointerButton::Main => self.begin_stroke(false),
            PointerButton::Erase => self.begin_stroke(true),
            PointerButton::Pan => {}
            PointerButton::Pick => self.pick(),
            PointerButton::SecondFinger => self.document.cancel_stroke(),
        }
    }

    fn pointer_move(&mut self, id: i32, to: CssPoint) {
        let (tile, is_stroking) = (self.viewport.tile_at(to), self.document.is_stroking());
        match self.pointers.move_to(id, to, tile) {
            Gesture::Pinch { from, other } => self.viewport.pinch(from, to, other),
            Gesture::Drag { from } if !is_stroking => {
                self.viewport.pan((from.0 - to.0, from.1 - to.1));
            }
            // A nudge of the mouse must not drag a stroke that the keyboard is making.
            Gesture::Hover if is_stroking => {}
            Gesture::Hover | Gesture::Drag { .. } => self.move_cursor(tile),
        }
    }

    /// Only a drag scrolls, so that a press at the edge paints one tile.
    fn scroll_at_edges(&mut self) {
        if let Some(at) = (self.pointers.dragged_to()).filter(|_| self.document.is_stroking()) {
            let push = self.viewport.edge_push_css(at.0);
            self.viewport.pan((push * EDGE_SCROLL, 0.0));
            self.follow_pointer(at);
        }
    }
}
