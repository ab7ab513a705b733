//! The lobby with its panels put away, to run around the yard.

use flagrush_shared::protocol::RoomCode;

use super::header::header;
use crate::input::Input;
use crate::room::RoomClient;
use crate::screens::room::actions::ActionQueue;
use crate::screens::room::members::emote_buttons;
use crate::screens::room::start_bar::StartBar;
use crate::screens::room::view::PhaseView;
use crate::ui::{El, Live, el};
use crate::widgets::hud::touch_pad;

pub struct WarmUpView {
    input: &'static Input,
    code: Option<RoomCode>,
    actions: ActionQueue,
    pad: Live<()>,
    start_bar: StartBar,
}

impl WarmUpView {
    pub fn new(input: &'static Input, code: Option<RoomCode>, actions: &ActionQueue) -> Self {
        Self {
            input,
            code,
            actions: actions.clone(),
            pad: Live::default(),
            start_bar: StartBar::new(actions, code.is_some()),
        }
    }
}

impl PhaseView for WarmUpView {
    fn el(&self) -> El {
        let lobby = el("section", "lobby warming-up")
            .child(header(self.code, &self.actions, "Lobby"))
            .child(self.start_bar.el())
            .child(emote_buttons(&self.actions));
        el("div", "slot").child(self.pad.el()).child(lobby)
    }

    fn refresh(&mut self, room: &RoomClient) {
        if let Some(own) = room.own_racer() {
            (self.pad).show((), |()| touch_pad(self.input, own.timeline().run()));
        }
        self.start_bar.refresh(room);
    }
}
