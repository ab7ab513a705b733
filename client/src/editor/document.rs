//! A draft and its edits.

use flagrush_shared::level::{
    Area, Draft, MAX_AREAS, MAX_NAME_CHARS, MAX_TIME, Style, Theme, UNTITLED,
};

use super::brush::Brush;
use super::grid::{TilePos, find_start};
use super::history::{History, HistoryDirection, Steps};
use super::shape;
use super::stroke::{Stroke, Tool};

/// Without a start a level still plays, from a default place, so no fault would tell of its loss.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StartNotice {
    PaintedAround,
    CutOut,
}

impl StartNotice {
    pub fn message(self) -> &'static str {
        match self {
            Self::PaintedAround => "The start was kept. To move it, place Start somewhere else.",
            Self::CutOut => "That cut out the start. Undo, or place Start again.",
        }
    }
}

/// An edit that is not a stroke. Those with no area of their own apply to the current one.
#[derive(Debug, Clone, PartialEq)]
pub enum Change {
    Name(String),
    /// In clock units.
    Time(u32),
    Style(Style),
    Theme(Theme),
    Columns(usize),
    AddArea,
    RemoveArea,
}

pub struct Document {
    draft: Draft,
    area: usize,
    history: History,
    stroke: Option<Stroke>,
    revision: u32,
    notice: Option<StartNotice>,
}

impl Document {
    /// Whether its author has given it a name.
    pub fn is_named(&self) -> bool {
        let name = self.draft().name.trim();
        !name.is_empty() && !name.eq_ignore_ascii_case(UNTITLED)
    }

    pub fn new(draft: Draft) -> Document {
        let history = History::new(draft.to_text(), Steps::default());
        Document::with_history(draft, history)
    }

    /// Opens what [`text`](Self::text) and [`steps`](Self::steps) gave. None if it is no level.
    pub fn restore(text: String, steps: Steps) -> Option<Document> {
        let draft = Draft::parse(&text).ok()?;
        Some(Document::with_history(draft, History::new(text, steps)))
    }

    fn with_history(draft: Draft, history: History) -> Document {
        Document {
            draft,
            area: 0,
            history,
            stroke: None,
            revision: 0,
            notice: None,
        }
    }

    /// The level file, without any stroke that is under way.
    pub fn text(&self) -> &str {
        self.history.text()
    }

    pub fn steps(&self) -> &Steps {
        self.history.steps()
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

    /// Whether the stroke that is under way erases, if one is.
    pub fn is_erasing(&self) -> Option<bool> {
        self.stroke.as_ref().map(Stroke::is_erasing)
    }

    /// Presses a tool down. However far it is then dragged, the stroke is one step to undo.
    pub fn begin_stroke(&mut self, tool: Tool, brush: Brush, at: TilePos) {
        self.end_stroke();
        self.stroke = Some(Stroke::new(tool, brush, at, self.draft.clone()));
        self.drag_stroke(at);
    }

    pub fn drag_stroke(&mut self, to: TilePos) {
        if let Some(stroke) = &mut self.stroke {
            stroke.drag(to, &mut self.draft, self.area);
        }
    }

    pub fn end_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.notice = stroke.covers_start.then_some(StartNotice::PaintedAround);
            self.record(&stroke.before, self.area);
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
        }
        self.record(&before, area_before);
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_go(HistoryDirection::Undo)
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_go(HistoryDirection::Redo)
    }

    /// Undoes or redoes a step, and shows the area in which that step was taken.
    pub fn go(&mut self, direction: HistoryDirection) {
        self.end_stroke();
        if let Some((draft, area)) = self.history.go(direction) {
            self.draft = draft;
            self.show_area(area.into());
            self.revision += 1;
        }
    }

    /// What the last edit did to the start, if the author should be told.
    pub fn take_notice(&mut self) -> Option<StartNotice> {
        self.notice.take()
    }

    fn record(&mut self, before: &Draft, area: usize) {
        if *before == self.draft {
            return;
        }
        if find_start(&before.areas[0]).is_some() && find_start(&self.draft.areas[0]).is_none() {
            self.notice = Some(StartNotice::CutOut);
        }
        self.history.record(self.draft.to_text(), area as u8);
        self.revision += 1;
    }
}
