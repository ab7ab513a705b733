//! The top line of the lobby.

use flagrush_shared::protocol::RoomCode;

use crate::screens::room::actions::{ActionQueue, RoomAction};
use crate::ui::{El, el};

/// `switch` labels the button that goes between the panels and the warm-up.
pub fn header(code: Option<RoomCode>, actions: &ActionQueue, switch: &str) -> El {
    let title = match code {
        Some(code) => el("h1", "outlined")
            .child(el("small", "").text("Room "))
            .child(el("span", "room-code selectable").text(code.as_str())),
        None => el("h1", "outlined").text("Bots"),
    };
    el("header", "").children(vec![
        actions.button("Leave", RoomAction::Leave).class("small"),
        title,
        actions
            .button(switch, RoomAction::ToggleWarmUp)
            .class("small"),
    ])
}
