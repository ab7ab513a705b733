//! Buttons that are marked as chosen, or dimmed as useless, as the workspace changes.

use std::cell::{Cell, RefCell};

use flagrush_shared::level::{MAX_AREAS, Style, Theme};
use web_sys::HtmlElement;

use super::action::{ActionSender, EditorAction};
use crate::editor::{Brush, Change, Operation, Tool, Workspace};
use crate::ui::El;

/// All that the buttons depend on.
#[derive(Clone, Copy, PartialEq)]
struct ButtonState {
    tool: Tool,
    brush: Brush,
    theme: Theme,
    style: Style,
    area: u8,
    areas: usize,
    can_undo: bool,
    can_redo: bool,
}

impl ButtonState {
    fn of(workspace: &Workspace) -> Self {
        let document = workspace.document();
        Self {
            tool: workspace.tool(),
            brush: workspace.brush(),
            theme: document.area().theme,
            style: document.draft().style,
            area: document.area().index,
            areas: document.draft().areas.len(),
            can_undo: document.can_undo(),
            can_redo: document.can_redo(),
        }
    }

    /// None unless the operation is one of a set of choices.
    fn is_chosen(self, operation: &Operation) -> Option<bool> {
        match *operation {
            Operation::Tool(tool) => Some(tool == self.tool),
            Operation::Brush(brush) => Some(brush == self.brush),
            Operation::Change(Change::Theme(theme)) => Some(theme == self.theme),
            Operation::ShowArea(area) => Some(area == self.area),
            _ => None,
        }
    }

    fn is_useless(self, operation: &Operation) -> bool {
        match operation {
            Operation::Undo => !self.can_undo,
            Operation::Redo => !self.can_redo,
            Operation::Change(Change::AddArea) => self.areas == MAX_AREAS,
            Operation::Brush(brush) => {
                (brush.tile().style()).is_some_and(|style| style != self.style)
            }
            _ => false,
        }
    }
}

/// They are changed in place: building the palette again would repaint a hundred pictures.
pub struct StateButtons {
    actions: ActionSender,
    buttons: RefCell<Vec<(Operation, HtmlElement)>>,
    shown: Cell<Option<ButtonState>>,
}

impl StateButtons {
    pub fn new(actions: ActionSender) -> Self {
        Self {
            actions,
            buttons: RefCell::default(),
            shown: Cell::default(),
        }
    }

    /// An empty button. It takes the place of any earlier one for the same operation.
    pub fn button(&self, label: &str, action: EditorAction) -> El {
        let button = self.actions.button("", action.clone());
        if let EditorAction::Press(operation) = action {
            let mut buttons = self.buttons.borrow_mut();
            buttons.retain(|(known, _)| *known != operation);
            buttons.push((operation, button.node()));
            self.shown.set(None);
        }
        button.label(label).attr("title", label)
    }

    pub fn show(&self, workspace: &Workspace) {
        let state = ButtonState::of(workspace);
        if self.shown.replace(Some(state)) == Some(state) {
            return;
        }
        for (operation, button) in &*self.buttons.borrow() {
            if let Some(is_chosen) = state.is_chosen(operation) {
                let pressed = if is_chosen { "true" } else { "false" };
                let _ = button.set_attribute("aria-pressed", pressed);
            }
            let _ = (button.class_list()).toggle_with_force("useless", state.is_useless(operation));
        }
    }
}
