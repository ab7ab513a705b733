//! The dialog behind Esc and the pause button. In a server's room the race goes on meanwhile.

use flagrush_shared::prediction::Session;
use flagrush_shared::protocol::{ClientMessage, Phase, RoomCode};

use super::actions::{ActionQueue, RoomAction};
use super::members::emote_buttons;
use crate::ui::{self, El};
use crate::widgets;

pub fn open(session: &Session, code: Option<RoomCode>, actions: &ActionQueue, sound_controls: El) {
    let may_end = session.is_host() && session.view.phase != Phase::Lobby;
    let end = || actions.send_button("Back to the lobby", ClientMessage::BackToLobby);
    let leave = actions.button("Leave", RoomAction::Leave).class("danger");
    let ways_out = ui::row(Vec::new()).maybe(may_end.then(end)).child(leave);
    let resume = ui::row(vec![ui::primary("Resume", ui::close_dialog)]);
    let mut content = vec![resume.maybe(widgets::full_screen_button())];
    content.extend(code.map(|_| emote_buttons(actions)));
    content.extend([sound_controls, ways_out]);
    let title = code.map_or("Paused".into(), |code| format!("Room {}", code.as_str()));
    ui::dialog(&title, content);
}
