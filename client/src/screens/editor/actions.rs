//! Everything that a button or a shortcut can do.

use std::rc::Rc;

use flagrush_shared::level::{Cell, MAX_AREAS, Theme};

use super::Studio;
use super::trial::Entry;
use crate::editor::{Brush, Change, Editor, TILE_PX, Tool, starter};
use crate::platform::files;
use crate::ui::{self, El};

const ZOOM_STEP: f64 = 1.25;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Tool(Tool),
    Brush(Brush),
    Theme(Theme),
    /// Moves this far along the palette.
    NextBrush(i32),
    /// Takes the tile under the cursor as the brush.
    Pick,
    ZoomIn,
    ZoomOut,
    Undo,
    Redo,
    ShowArea(u8),
    AddArea,
    RemoveArea,
    GoTo(Cell),
    Play,
    PlayFromStart,
    Watch,
    Findings,
    Setup,
    Files,
    Help,
    New,
    Import,
    Export,
    Text,
    Publish,
}

impl Studio {
    pub(super) fn button(self: &Rc<Self>, label: &str, action: Action) -> El {
        let studio = self.clone();
        ui::button(label, move || studio.act(action))
    }

    pub(super) fn change(self: &Rc<Self>, change: Change) {
        self.edit(&|editor| editor.change(change.clone()));
    }

    pub(super) fn act(self: &Rc<Self>, action: Action) {
        self.edit(&Editor::end_stroke);
        ui::close_dialog();
        // So that the arrow keys paint again after a trip to the palette.
        let _ = self.canvas.focus();
        match action {
            Action::Tool(tool) => self.tool.set(tool),
            Action::Brush(brush) => self.take_brush(brush),
            Action::Theme(theme) => self.change(Change::Theme(theme)),
            Action::NextBrush(step) => {
                let brushes = Brush::all();
                let now = brushes
                    .iter()
                    .position(|&brush| brush == self.brush.get())
                    .unwrap_or(0);
                self.take_brush(
                    brushes[(now as i32 + step).rem_euclid(brushes.len() as i32) as usize],
                );
            }
            Action::Pick => {
                let (column, row) = self.cursor.get();
                let tile = self.editor.borrow().area().tile(column, row);
                self.take_brush(Brush::Tile(tile));
            }
            Action::ZoomIn => self.zoom(ZOOM_STEP),
            Action::ZoomOut => self.zoom(1.0 / ZOOM_STEP),
            Action::Undo => self.edit(&Editor::undo),
            Action::Redo => self.edit(&Editor::redo),
            Action::ShowArea(index) => self.edit(&|editor| editor.show_area(index.into())),
            Action::AddArea => self.change(Change::AddArea),
            Action::RemoveArea => self.change(Change::RemoveArea),
            Action::GoTo(cell) => self.go_to(cell),
            Action::Play | Action::PlayFromStart if self.is_on_trial() => self.end_trial(),
            Action::Play => self.begin_trial(Entry::InView),
            Action::PlayFromStart => self.begin_trial(Entry::Start),
            Action::Watch => self.begin_trial(Entry::Bot),
            Action::Findings => self.show_findings(),
            Action::Setup => self.show_setup(),
            Action::Files => self.show_files(),
            Action::Help => super::keyboard::show_help(),
            Action::New => self.start(starter()),
            Action::Import => self.import(),
            Action::Export => {
                let editor = self.editor.borrow();
                files::download(
                    &format!("{}.txt", editor.draft().name),
                    &editor.draft().to_text(),
                );
            }
            Action::Text => self.show_text(),
            Action::Publish => self.offer_to_publish(),
        }
        self.show_choices();
    }

    /// Whether the button for `action` is the chosen one of its kind, if it is of such a kind.
    pub(super) fn is_chosen(&self, action: Action) -> Option<bool> {
        match action {
            Action::Tool(tool) => Some(tool == self.tool.get()),
            Action::Brush(brush) => Some(brush == self.brush.get()),
            Action::Theme(theme) => Some(theme == self.editor.borrow().area().theme),
            Action::ShowArea(index) => Some(index == self.editor.borrow().area().index),
            _ => None,
        }
    }

    pub(super) fn is_useless(&self, action: Action) -> bool {
        let editor = self.editor.borrow();
        match action {
            Action::Undo => !editor.can_undo(),
            Action::Redo => !editor.can_redo(),
            Action::AddArea => editor.draft().areas.len() == MAX_AREAS,
            Action::Brush(brush) => brush
                .tile()
                .style()
                .is_some_and(|style| style != editor.draft().style),
            _ => false,
        }
    }

    fn take_brush(&self, brush: Brush) {
        self.brush.set(brush);
        if self.tool.get() != Tool::Rectangle {
            self.tool.set(Tool::Draw);
        }
    }

    fn zoom(&self, factor: f64) {
        self.look(&|viewport| {
            viewport.magnify(factor, viewport.middle_css());
            viewport.reveal(self.cursor.get());
        });
    }

    fn go_to(self: &Rc<Self>, cell: Cell) {
        self.edit(&|editor| editor.show_area(cell.area.into()));
        self.cursor.set((cell.column, cell.row));
        self.look(&|viewport| {
            viewport.centre_on(f64::from(cell.column) * TILE_PX);
            viewport.reveal(self.cursor.get());
        });
    }
}
