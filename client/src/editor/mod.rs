//! The level editor's state. Nothing here touches the browser; `screens::editor` shows it.

mod brush;
mod history;
mod review;
mod shape;
mod stroke;
#[cfg(test)]
mod tests;
mod viewport;

use flagrush_shared::level::{Area, Draft, MAX_AREAS, MAX_NAME_CHARS, MAX_TIME, Style, Theme};

pub use brush::{Brush, Shelf};
use history::History;
pub use review::{Finding, Review, Severity, Status};
pub use shape::{MIN_COLUMNS, standing_place, starter};
use stroke::Stroke;
pub use stroke::Tool;
pub use viewport::{HEIGHT_PX, TILE_PX, Viewport};

/// A column and a row of the area being edited.
pub type Spot = (i32, i32);

/// An edit that is not a stroke. Those with no area of their own apply to the current one.
#[derive(Clone)]
pub enum Change {
    Name(String),
    Time(u32),
    Style(Style),
    Theme(Theme),
    Columns(usize),
    AddArea,
    RemoveArea,
    Everything(Draft),
}

pub struct Editor {
    draft: Draft,
    area: usize,
    history: History,
    stroke: Option<Stroke>,
    revision: u32,
}

impl Editor {
    pub fn new(draft: Draft) -> Editor {
        Editor {
            draft,
            area: 0,
            history: History::default(),
            stroke: None,
            revision: 0,
        }
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn area(&self) -> &Area {
        &self.draft.areas[self.area]
    }

    /// Counts finished edits, undos and redos.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn show_area(&mut self, index: usize) {
        self.end_stroke();
        self.area = index.min(self.draft.areas.len() - 1);
    }

    pub fn is_stroking(&self) -> bool {
        self.stroke.is_some()
    }

    /// Presses a tool down. However far it is then dragged, the stroke is one step to undo.
    pub fn begin_stroke(&mut self, tool: Tool, brush: Brush, at: Spot) {
        self.end_stroke();
        self.stroke = Some(Stroke::new(tool, brush, at, self.draft.clone()));
        self.drag_stroke(at);
    }

    pub fn drag_stroke(&mut self, to: Spot) {
        if let Some(stroke) = &mut self.stroke {
            stroke.drag(to, &mut self.draft, self.area);
        }
    }

    pub fn end_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.record(stroke.before, self.area);
        }
    }

    /// Takes back a stroke that turned out to be the start of a pinch.
    pub fn cancel_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.draft = stroke.before;
        }
    }

    /// Values beyond the limits of a level file are brought within them.
    pub fn change(&mut self, change: Change) {
        self.end_stroke();
        let (before, area_before) = (self.draft.clone(), self.area);
        let areas = &mut self.draft.areas;
        match change {
            Change::Name(name) => {
                let printable = name.chars().filter(|letter| !letter.is_control());
                let name: String = printable.take(MAX_NAME_CHARS).collect();
                if !name.trim().is_empty() {
                    name.trim().clone_into(&mut self.draft.name);
                }
            }
            Change::Time(time) => self.draft.time = time.clamp(1, MAX_TIME),
            Change::Style(style) => self.draft.style = style,
            Change::Theme(theme) => areas[self.area].theme = theme,
            Change::Columns(columns) => shape::resize(&mut areas[self.area], columns),
            Change::AddArea if areas.len() < MAX_AREAS => {
                self.area = areas.len();
                areas.push(shape::room(self.area as u8));
            }
            Change::RemoveArea if self.area > 0 => {
                areas.remove(self.area);
                for area in &mut areas[self.area..] {
                    area.index -= 1;
                }
                self.area -= 1;
            }
            Change::AddArea | Change::RemoveArea => {}
            Change::Everything(draft) => (self.draft, self.area) = (draft, 0),
        }
        self.record(before, area_before);
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Goes back a step, to the area in which that step was taken.
    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    fn travel(&mut self, step: fn(&mut History, &mut Draft) -> Option<usize>) {
        self.end_stroke();
        if let Some(area) = step(&mut self.history, &mut self.draft) {
            self.show_area(area);
            self.revision += 1;
        }
    }

    fn record(&mut self, before: Draft, area: usize) {
        if before != self.draft {
            self.history.record(before, area);
            self.revision += 1;
        }
    }
}
