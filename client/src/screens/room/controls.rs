//! What buttons, keys and the menu do in a room.

use std::rc::Rc;

use flagrush_shared::keys::Keys;
use flagrush_shared::prediction::Session;
use flagrush_shared::protocol::{Format, Phase, Request};
use web_sys::KeyboardEvent;

use super::parts::Layout;
use super::{RoomScreen, scene};
use crate::app::{Command, Screen};
use crate::draw::EMOTES;
use crate::screens::settings;
use crate::ui::{self, El, focus};

impl RoomScreen {
    pub(super) fn request_button(self: &Rc<Self>, label: &str, request: Request) -> El {
        let screen = self.clone();
        ui::button(label, move || {
            ui::close_dialog();
            screen.ask(request.clone());
        })
    }

    pub(super) fn button(self: &Rc<Self>, label: &str, action: fn(&Rc<Self>)) -> El {
        let screen = self.clone();
        ui::button(label, move || action(&screen))
    }

    pub(super) fn leave_button(self: &Rc<Self>) -> El {
        self.button("Leave", |screen| {
            screen.wire.borrow_mut().send(Request::Leave);
            screen.app.go("");
        })
    }

    pub(super) fn toggle_ready(self: &Rc<Self>) {
        let is_ready = self.session.borrow().me().is_some_and(|me| me.ready);
        self.ask(Request::Ready(!is_ready));
    }

    pub(super) fn toggle_warm_up(self: &Rc<Self>) {
        self.is_warming_up.set(!self.is_warming_up.get());
    }

    /// Back to the checkpoint, or to the start where there are retries.
    pub(super) fn retry(self: &Rc<Self>) {
        let session = self.session.borrow();
        if session
            .field
            .as_ref()
            .is_some_and(|field| field.info.format != Format::LastOneStanding)
        {
            self.app.input.tap(Keys::BACK);
        }
    }

    pub(super) fn steers(&self, session: &Session) -> bool {
        match session.view.phase {
            Phase::Racing => scene::is_racing(session),
            // Tab goes into the panels, where the arrows then move the focus.
            Phase::Lobby => {
                self.is_warming_up.get() || focus::is_on("[data-device=keyboard] :is(body,.ready)")
            }
            Phase::Results => false,
        }
    }

    pub(super) fn obey(self: &Rc<Self>, command: Command) -> bool {
        match (self.layout.get(), command) {
            (Some(Layout::Race(_) | Layout::Lobby | Layout::WarmUp), Command::Retry) => {
                self.retry()
            }
            (Some(Layout::Results), Command::Retry)
            | (Some(Layout::Results | Layout::Lobby | Layout::WarmUp), Command::Confirm) => {
                self.toggle_ready();
            }
            (Some(Layout::WarmUp), Command::Back | Command::Pause) => self.toggle_warm_up(),
            (Some(Layout::Race(_)), Command::Away) if self.code.is_none() => self.open_menu(),
            (Some(Layout::Race(_)), Command::Pause)
            | (Some(Layout::Race(_) | Layout::Lobby | Layout::Results), Command::Back) => {
                self.open_menu();
            }
            _ => return false,
        }
        true
    }

    pub(super) fn use_key(self: &Rc<Self>, event: &KeyboardEvent) -> bool {
        let code = event.code();
        let is_watching = matches!(self.layout.get(), Some(Layout::Race(_))) && !self.is_steering();
        let is_free = self.app.settings().bindings.keys(&code) == Keys::NONE;
        match code.as_bytes() {
            _ if event.repeat() || event.ctrl_key() || event.meta_key() || event.alt_key() => {
                return false;
            }
            [b'D', b'i', b'g', b'i', b't', digit @ b'1'..=b'9']
                if is_free && usize::from(digit - b'1') < EMOTES.len() =>
            {
                self.ask(Request::Emote(digit - b'1'));
            }
            b"ArrowLeft" if is_watching => self.watch_next(-1),
            b"ArrowRight" if is_watching => self.watch_next(1),
            _ => return false,
        }
        true
    }

    /// In a server's room the race goes on meanwhile.
    pub(super) fn open_menu(self: &Rc<Self>) {
        let session = self.session.borrow();
        let may_end = session.is_host() && session.view.phase != Phase::Lobby;
        let ways_out = ui::row(Vec::new())
            .maybe(may_end.then(|| self.request_button("Back to the lobby", Request::BackToLobby)))
            .child(self.leave_button().class("danger"));
        let resume = ui::row(vec![ui::primary("Resume", ui::close_dialog)])
            .maybe(settings::full_screen_button());
        let mut content = vec![resume, settings::sound(self.app), ways_out];
        let title = self.code.map_or("Paused".into(), |code| {
            content.insert(1, self.emote_buttons());
            format!("Room {}", code.as_str())
        });
        drop(session);
        ui::dialog(&title, content);
    }
}
