//! Editing by keyboard, and the dialog that explains the controls.

use std::rc::Rc;

use flagrush_shared::level::ROWS;
use web_sys::KeyboardEvent;

use super::Studio;
use super::actions::Action;
use crate::editor::{Editor, Tool};
use crate::play;
use crate::ui::{self, el, focus};

/// The columns that an arrow key crosses with Shift held.
const STRIDE: i32 = 8;

const SHORTCUTS: [(&str, Action); 15] = [
    ("d", Action::Tool(Tool::Draw)),
    ("r", Action::Tool(Tool::Rectangle)),
    ("e", Action::Tool(Tool::Erase)),
    ("s", Action::Tool(Tool::Stretch)),
    ("h", Action::Tool(Tool::Pan)),
    ("q", Action::NextBrush(-1)),
    ("w", Action::NextBrush(1)),
    ("i", Action::Pick),
    ("+", Action::ZoomIn),
    ("=", Action::ZoomIn),
    ("-", Action::ZoomOut),
    ("P", Action::PlayFromStart),
    ("b", Action::Watch),
    ("c", Action::Findings),
    ("?", Action::Help),
];

const HELP: [(&str, &str); 12] = [
    ("P", "Play from here, and back"),
    ("Shift P", "Play from the start"),
    ("← ↑ → ↓", "Move the cursor; Shift strides"),
    ("Space", "Hold to use the tool"),
    ("Delete", "Erase, as the right button does"),
    ("D R E S H", "Draw, rectangle, erase, stretch, pan"),
    ("Q W", "Previous and next piece"),
    ("I", "Take the piece under the cursor"),
    ("Ctrl Z Y", "Undo and redo"),
    ("+ -", "Zoom"),
    ("B", "Watch the bot"),
    ("C", "The checker's findings"),
];

pub fn show_help() {
    let mut keys = el("div", "shortcuts for-keyboard");
    for (names, meaning) in HELP {
        let names: Vec<&str> = names.split(' ').collect();
        keys = keys
            .child(play::caps(&names))
            .child(el("span", "").text(meaning));
    }
    let advice = "Choose a piece and drag to paint. Two fingers, the wheel or the map move the view. \
        Stretch adds columns as you drag right, and removes them as you drag left. \
        An entrance pipe leads to the exit pipe of its number, in any area.";
    ui::dialog("Help", vec![ui::text(advice), keys]);
}

impl Studio {
    /// Returns whether the key meant something.
    pub(super) fn press(self: &Rc<Self>, event: &KeyboardEvent) -> bool {
        let (mut key, shift) = (event.key(), event.shift_key());
        if !key.is_ascii() {
            key = event.code().replace("Key", "");
        }
        if key.len() == 1 && !shift {
            key.make_ascii_lowercase();
        }
        let action = match key.as_str() {
            _ if event.alt_key() => None,
            "z" | "Z" if event.ctrl_key() || event.meta_key() => {
                Some(if shift { Action::Redo } else { Action::Undo })
            }
            "y" if event.ctrl_key() => Some(Action::Redo),
            _ if event.ctrl_key() || event.meta_key() => None,
            _ if !focus::is_on_control() && self.work_cursor(&key, shift, event.repeat()) => {
                return true;
            }
            _ => SHORTCUTS
                .iter()
                .find(|shortcut| shortcut.0 == key)
                .map(|shortcut| shortcut.1),
        };
        action.inspect(|&action| self.act(action)).is_some()
    }

    /// A stroke by keyboard lasts until its key is let go.
    pub(super) fn release(self: &Rc<Self>, event: &KeyboardEvent) {
        if matches!(event.key().as_str(), " " | "Enter" | "Delete" | "Backspace") {
            self.edit(&Editor::end_stroke);
        }
    }

    fn work_cursor(self: &Rc<Self>, key: &str, shift: bool, is_repeat: bool) -> bool {
        let (column, row) = self.cursor.get();
        let stride = if shift { STRIDE } else { 1 };
        let (column, row) = match key {
            " " | "Enter" | "Delete" | "Backspace" => {
                if !is_repeat {
                    let _ = self.canvas.focus();
                    self.begin_stroke(matches!(key, "Delete" | "Backspace"));
                }
                return true;
            }
            "ArrowLeft" => (column - stride, row),
            "ArrowRight" => (column + stride, row),
            "ArrowUp" => (column, row - 1),
            "ArrowDown" => (column, row + 1),
            "Home" => (0, row),
            "End" => (i32::MAX, row),
            _ => return false,
        };
        let last_column = self.editor.borrow().area().columns.len() as i32 - 1;
        let spot = (
            column.min(last_column).max(0),
            row.clamp(0, ROWS as i32 - 1),
        );
        self.move_cursor(spot);
        self.look(&|viewport| viewport.reveal(spot));
        true
    }
}
