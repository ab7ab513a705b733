//! Turns key presses into actions.

use web_sys::KeyboardEvent;

use super::action::{Dialog, EditorAction};
use super::test_play::PlayMode;
use crate::editor::{Operation, Tool};
use crate::ui::focus;

/// The columns that an arrow key crosses with Shift held.
const STRIDE: i32 = 8;

pub fn action_for(event: &KeyboardEvent) -> Option<EditorAction> {
    let (mut key, shift) = (event.key(), event.shift_key());
    // Where the layout is not Latin, shortcuts go by the key's place.
    if !key.is_ascii() {
        key = event.code().replace("Key", "");
    }
    if key.len() == 1 && !shift {
        key.make_ascii_lowercase();
    }
    let is_command = event.ctrl_key() || event.meta_key();
    match key.as_str() {
        _ if event.alt_key() => None,
        "z" | "Z" if is_command && shift => Some(EditorAction::Press(Operation::Redo)),
        "z" | "Z" if is_command => Some(EditorAction::Press(Operation::Undo)),
        "y" if event.ctrl_key() => Some(EditorAction::Press(Operation::Redo)),
        _ if is_command => None,
        key => {
            let at_cursor = cursor_operation(key, shift).filter(|_| !focus::is_on_control());
            at_cursor.map(EditorAction::Apply).or_else(|| shortcut(key))
        }
    }
}

/// A stroke by keyboard lasts until its key is let go.
pub fn ends_stroke(release: &KeyboardEvent) -> bool {
    matches!(
        cursor_operation(&release.key(), false),
        Some(Operation::BeginStroke { .. })
    )
}

fn cursor_operation(key: &str, shift: bool) -> Option<Operation> {
    let stride = if shift { STRIDE } else { 1 };
    Some(match key {
        " " | "Enter" => Operation::BeginStroke { erasing: false },
        "Delete" | "Backspace" => Operation::BeginStroke { erasing: true },
        "ArrowLeft" => Operation::MoveCursor(-stride, 0),
        "ArrowRight" => Operation::MoveCursor(stride, 0),
        "ArrowUp" => Operation::MoveCursor(0, -1),
        "ArrowDown" => Operation::MoveCursor(0, 1),
        "Home" => Operation::MoveCursor(i32::MIN, 0),
        "End" => Operation::MoveCursor(i32::MAX, 0),
        _ => return None,
    })
}

fn shortcut(key: &str) -> Option<EditorAction> {
    Some(match key {
        "d" => EditorAction::Press(Operation::Tool(Tool::Draw)),
        "r" => EditorAction::Press(Operation::Tool(Tool::Rectangle)),
        "e" => EditorAction::Press(Operation::Tool(Tool::Erase)),
        "s" => EditorAction::Press(Operation::Tool(Tool::Stretch)),
        "h" => EditorAction::Press(Operation::Tool(Tool::Pan)),
        "q" => EditorAction::Press(Operation::NextBrush(-1)),
        "w" => EditorAction::Press(Operation::NextBrush(1)),
        "i" => EditorAction::Press(Operation::Pick),
        "+" | "=" => EditorAction::Press(Operation::ZoomIn),
        "-" => EditorAction::Press(Operation::ZoomOut),
        "P" => EditorAction::Play(PlayMode::FromStart),
        "b" => EditorAction::Play(PlayMode::Bot),
        "c" => EditorAction::Show(Dialog::Findings),
        "?" => EditorAction::Show(Dialog::Help),
        _ => return None,
    })
}
