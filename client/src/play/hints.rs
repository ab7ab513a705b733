//! Shows the controls, for whichever device the player has in hand.

use flagrush_shared::level::Style;
use flagrush_shared::run::Run;

use super::pad_layout;
use crate::app::App;
use crate::input::Pad;
use crate::ui::{El, el};

/// The gamepad's button for each of [`ACTIONS`](crate::input::ACTIONS).
const GAMEPAD_CAPS: [&str; 5] = ["←", "→", "A", "X", "↓"];

/// Pictures of keys.
pub fn caps(caps: &[&str]) -> El {
    let picture = |cap: &&str| {
        let is_arrow = ["←", "→", "↑", "↓"].contains(cap);
        el("kbd", "").class_if(is_arrow, "arrow").text(cap)
    };
    el("span", "").children(caps.iter().map(picture).collect())
}

pub fn hints(app: &App, run: &Run) -> El {
    let is_hunter = run.style() == Style::Hunter;
    let has_pipes = run.level().is_some_and(|level| !level.links.is_empty());
    let full = 0..if has_pipes { 5 } else { 4 };
    let (actions, for_touch) = match pad_layout(run) {
        Pad::Basic => (0..3, "Arrows run, orange jumps"),
        Pad::Full if is_hunter => (full, "Orange jumps, red whips"),
        Pad::Full if has_pipes => (full, "Orange jumps, ↓ enters pipes"),
        Pad::Full => (full, "Orange jumps, red throws fire"),
        Pad::Anywhere => (2..3, "Tap anywhere to jump"),
    };
    let attack = if is_hunter { "Whip" } else { "Fireball" };
    let meanings = ["Left", "Right", "Jump", attack, "Enter pipe"];
    let mut hints = el("div", "hints").child(el("span", "for-touch").text(for_touch));
    for action in actions {
        let hint = |class, keys: &[&str]| {
            el("span", class)
                .child(caps(keys))
                .text(" ")
                .text(meanings[action])
        };
        hints = hints.child(hint("for-keyboard", &app.settings().bindings.caps(action)));
        hints = hints.child(hint("for-gamepad", &[GAMEPAD_CAPS[action]]));
    }
    hints
}
