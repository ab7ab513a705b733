//! The lobby: panels over a yard to run around in.

use std::rc::Rc;

use flagrush_shared::prediction::Session;
use flagrush_shared::protocol::Request;

use super::RoomScreen;
use super::parts::{any_change, mix};
use crate::app::Player;
use crate::draw::pictures;
use crate::draw::{LOOKS, Look};
use crate::ui::{self, El, el};
use crate::{play, records};

/// In UTF-16 units. The server cuts a name to 20 characters as people count them.
const LONGEST_NAME: u32 = 40;

impl RoomScreen {
    pub(super) fn lobby(self: &Rc<Self>, session: &Session) -> El {
        self.fetch_published();
        let invite = self
            .invite()
            .map(|invite| ui::panel(vec![invite]).class("invite-panel"));
        let race = ui::panel(vec![
            self.part(Self::plan_stamp, Self::plan),
            self.part(Self::switches_stamp, Self::switches),
        ]);
        let racers = ui::panel(vec![
            self.part(any_change, Self::roster_heading),
            el("div", "scroller").child(self.part(Self::roster_stamp, Self::roster)),
            self.part(Self::bots_stamp, Self::bot_buttons),
        ]);
        let you = ui::panel(vec![
            self.name_field(),
            self.part(|screen, _| screen.app.look().into(), Self::looks),
        ]);
        self.owes_notice.set(self.code.is_some());
        let notice = self.notice_once();
        let panels = el("div", "lobby-panels").maybe(invite).children(vec![
            race.class("plan-panel").maybe(notice),
            racers.class("roster-panel"),
            you.class("you-panel"),
        ]);
        let hints = session
            .field
            .as_ref()
            .and_then(|field| field.own())
            .map(|own| play::hints(self.app, own.lane().run()));
        el("section", "lobby").children(vec![
            self.header("Warm up"),
            panels,
            el("footer", "")
                .child(self.emote_buttons())
                .child(self.starter())
                .child(el("div", "for-keyboard").maybe(hints)),
        ])
    }

    pub(super) fn warm_up(self: &Rc<Self>, session: &Session) -> El {
        let own = session.field.as_ref().and_then(|field| field.own());
        let lobby = el("section", "lobby warming-up")
            .child(self.header("Lobby"))
            .child(self.starter())
            .child(self.emote_buttons());
        el("div", "slot")
            .maybe(own.map(|own| play::pad(self.app, own.lane().run())))
            .child(lobby)
    }

    fn header(self: &Rc<Self>, switch: &str) -> El {
        let title = match self.code {
            Some(code) => el("h1", "outlined")
                .child(el("small", "").text("Room "))
                .child(el("span", "room-code selectable").text(code.as_str())),
            None => el("h1", "outlined").text("Bots"),
        };
        el("header", "").children(vec![
            self.leave_button().class("small"),
            title,
            self.button(switch, Self::toggle_warm_up).class("small"),
        ])
    }

    /// Says that finishes are public. Whoever comes in after the lobby is told where they come in.
    pub(super) fn notice_once(&self) -> Option<El> {
        self.owes_notice.take().then(|| records::notice(self.app))
    }

    fn send_profile(&self) {
        let Player { name, look, .. } = self.app.player();
        self.ask(Request::Profile { name, look });
    }

    fn name_field(self: &Rc<Self>) -> El {
        let screen = self.clone();
        ui::text_field("Name", &self.app.player().name, LONGEST_NAME, move |name| {
            records::rename(screen.app, &name);
            screen.send_profile();
        })
    }

    fn looks(self: &Rc<Self>, _: &Session) -> Option<El> {
        let choice = |(look, style): (u8, &Look)| {
            let screen = self.clone();
            let button = ui::button("", move || {
                screen.app.set_player(Player {
                    look,
                    ..screen.app.player()
                });
                screen.send_profile();
            });
            let pressed = if look == self.app.look() {
                "true"
            } else {
                "false"
            };
            button
                .label(style.name)
                .attr("aria-pressed", pressed)
                .child(ui::picture(pictures::portrait(look), "icon"))
        };
        Some(
            el("div", "room-looks")
                .attr("role", "group")
                .label("Look")
                .children((0..).zip(&LOOKS).map(choice).collect()),
        )
    }

    fn switches_stamp(&self, session: &Session) -> u32 {
        let sits_out = session.me().is_some_and(|me| me.sits_out);
        mix(
            mix(session.is_host().into(), session.view.locked.into()),
            sits_out.into(),
        )
    }

    fn switches(self: &Rc<Self>, session: &Session) -> Option<El> {
        let switch = |label, is_on, request: fn(bool) -> Request| {
            let screen = self.clone();
            ui::toggle(label, is_on, move |is_on| screen.ask(request(is_on)))
        };
        let lock = (session.is_host() && self.code.is_some())
            .then(|| switch("Lock room", session.view.locked, Request::Lock));
        Some(
            el("div", "switches")
                .child(switch("Sit out", session.me()?.sits_out, Request::SitOut))
                .maybe(lock),
        )
    }
}
