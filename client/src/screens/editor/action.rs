//! What the editor's buttons, shortcuts and pointers ask of the screen.

use std::rc::Rc;

use flagrush_shared::level::Draft;

use super::test_play::PlayMode;
use crate::editor::Operation;
use crate::ui::{self, El};

#[derive(Clone, PartialEq)]
pub enum EditorAction {
    /// From a pointer, a field or a cursor key. It leaves the focus and any dialog alone.
    Apply(Operation),
    /// From a button or a shortcut. It ends a stroke, closes a dialog and focuses the canvas.
    Press(Operation),
    Play(PlayMode),
    StopPlaying,
    Show(Dialog),
    /// Starts another draft, which is saved from its first edit on.
    StartFrom(Draft),
    /// Starts another draft from an imported or pasted level, and saves it at once.
    Add(Draft),
    Open(String),
    Delete(String),
    Export,
    Publish,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Files,
    Findings,
    Help,
    Publish,
    Setup,
    Text,
}

/// Delivers actions to the screen, at once.
#[derive(Clone)]
pub struct ActionSender(pub Rc<dyn Fn(EditorAction)>);

impl ActionSender {
    pub fn send(&self, action: EditorAction) {
        self.0(action);
    }

    pub fn button(&self, label: &str, action: EditorAction) -> El {
        let actions = self.clone();
        ui::button(label, move || actions.send(action.clone()))
    }
}
