//! Shows the controls, for whichever device the player has in hand.

use flagrush_shared::run::Run;

use super::pad_layout;
use crate::app::App;
use crate::input::{ACTIONS, Pad};
use crate::ui::{El, el};

/// The gamepad's button for each of [`ACTIONS`].
const GAMEPAD_CAPS: [&str; 5] = ["←", "→", "A", "X", "↓"];

/// Pictures of keys.
pub fn caps(caps: &[&str]) -> El {
    el("span", "").children(caps.iter().map(|cap| el("kbd", "").text(cap)).collect())
}

pub fn hints(app: &App, run: &Run) -> El {
    let (actions, for_touch) = match pad_layout(run) {
        Pad::Basic => (0..3, "Arrows run, orange jumps"),
        Pad::Full => (0..5, "Orange jumps, red attacks"),
        Pad::Anywhere => (2..3, "Tap anywhere to jump"),
    };
    let mut hints = el("div", "hints").child(el("span", "for-touch").text(for_touch));
    for action in actions {
        let hint = |class, keys: &[&str]| {
            el("span", class)
                .child(caps(keys))
                .text(" ")
                .text(ACTIONS[action].label)
        };
        hints = hints.child(hint("for-keyboard", &app.settings().bindings.caps(action)));
        hints = hints.child(hint("for-gamepad", &[GAMEPAD_CAPS[action]]));
    }
    hints
}
