//! The lobby: panels over a yard to run around in.

use std::rc::Rc;

use flagrush_shared::prediction::Session;
use flagrush_shared::protocol::{Member, Presence, Request};
use flagrush_shared::room::limits::{MAX_BOTS, MAX_MEMBERS};
use flagrush_shared::search::Strength;

use super::RoomScreen;
use super::members::badge;
use super::parts::{any_change, mix};
use crate::app::Player;
use crate::draw::pictures::{self, Icon};
use crate::draw::{LOOKS, Look};
use crate::ui::{self, El, el};
use crate::{play, records};

/// In UTF-16 units. The server cuts a name to 20 characters as people count them.
const LONGEST_NAME: u32 = 40;
const SLOW_PING_MS: u16 = 250;

impl RoomScreen {
    pub(super) fn lobby(self: &Rc<Self>, session: &Session) -> El {
        self.fetch_published();
        let you = vec![
            ui::heading("You"),
            self.name_field(),
            self.part(|screen, _| screen.app.look().into(), Self::looks),
        ];
        let first = ui::panel(Vec::new()).maybe(self.invite()).children(you);
        let racers = ui::panel(vec![
            self.part(any_change, Self::roster),
            self.part(Self::bots_stamp, Self::bot_buttons),
        ]);
        let race = ui::panel(vec![
            self.part(Self::plan_stamp, Self::plan),
            self.part(Self::switches_stamp, Self::switches),
        ]);
        let notice = self.code.map(|_| records::notice(self.app));
        let hints = session
            .field
            .as_ref()
            .and_then(|field| field.own())
            .map(|own| play::hints(self.app, own.lane().run()));
        el("section", "lobby").children(vec![
            self.header("Warm up"),
            el("div", "lobby-panels").children(vec![
                first,
                racers.class("roster-panel"),
                race.maybe(notice),
            ]),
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

    fn roster(self: &Rc<Self>, session: &Session) -> Option<El> {
        let members = &session.view.members;
        let ready = members.iter().filter(|member| member.ready).count();
        let heading = ui::heading("Racers")
            .child(el("span", "muted").text(&format!("{ready}/{} ready", members.len())));
        let rows = members
            .iter()
            .map(|member| self.roster_row(session, member));
        Some(
            el("div", "slot")
                .child(heading)
                .child(el("ul", "roster").children(rows.collect())),
        )
    }

    fn roster_row(self: &Rc<Self>, session: &Session, member: &Member) -> El {
        let (class, state) = match (member.presence, member.bot) {
            (_, Some(strength)) => ("muted", strength.name()),
            (Presence::Away | Presence::Left, _) => ("bad", "Away"),
            _ if member.sits_out => ("muted", "Watching"),
            _ if member.ready => ("good", "Ready"),
            _ => ("", ""),
        };
        let has_ping =
            self.code.is_some() && member.bot.is_none() && member.presence == Presence::Here;
        let ping = has_ping.then(|| {
            el("span", "note ping")
                .class_if(member.ping_ms >= SLOW_PING_MS, "bad")
                .text(&format!("{} ms", member.ping_ms))
        });
        let is_own = session.seat == Some(member.seat);
        let crown = (member.seat == session.view.host).then(|| badge(Icon::Crown, "Host"));
        el("li", "")
            .class_if(is_own, "own")
            .child(self.racer_tag(member).maybe(crown))
            .child(el("span", "pixel").class(class).text(state))
            .maybe(ping)
            .maybe((session.is_host() && !is_own).then(|| self.kick_button(member)))
    }

    fn kick_button(self: &Rc<Self>, member: &Member) -> El {
        let (screen, seat, is_bot) = (self.clone(), member.seat, member.bot.is_some());
        let name = member.name.clone();
        let kick = ui::button("×", move || {
            let screen = screen.clone();
            let kick = move || screen.ask(Request::Kick(seat));
            if is_bot {
                return kick();
            }
            ui::confirm(
                "Remove this player?",
                &format!("They cannot come back to this room: {name}"),
                "Remove",
                Box::new(kick),
            );
        });
        kick.class("kick").label(&format!("Remove {}", member.name))
    }

    /// 0 for a guest, 1 for a host who can add no more, and 2 for one who can.
    fn bots_stamp(&self, session: &Session) -> u32 {
        let members = &session.view.members;
        let has_room = members.len() < MAX_MEMBERS
            && members.iter().filter(|member| member.bot.is_some()).count() < MAX_BOTS;
        u32::from(session.is_host()) << u32::from(has_room)
    }

    fn bot_buttons(self: &Rc<Self>, session: &Session) -> Option<El> {
        let add = |strength: Strength| {
            let button = self
                .request_button(strength.name(), Request::AddBot(strength))
                .class("small");
            button
                .label(&format!("Add a bot: {}", strength.name()))
                .flag("disabled", self.bots_stamp(session) < 2)
        };
        let row =
            el("div", "add-bots").child(el("span", "pixel").text("+").child(ui::icon(Icon::Bot)));
        session
            .is_host()
            .then(|| row.children(Strength::ALL.map(add).into()))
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
