//! The controls, explained.

use crate::ui::{self, el};
use crate::widgets::hud::key_caps;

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

pub fn help() {
    let mut keys = el("div", "shortcuts for-keyboard");
    for (names, meaning) in HELP {
        let names: Vec<&str> = names.split(' ').collect();
        keys = keys
            .child(key_caps(&names))
            .child(el("span", "").text(meaning));
    }
    let advice = "Choose a piece and drag to paint. Two fingers, the wheel or the map move the view. \
        Stretch adds columns as you drag right, and removes them as you drag left. \
        An entrance pipe leads to the exit pipe of its number, in any area.";
    ui::dialog("Help", vec![ui::text(advice), keys]);
}
