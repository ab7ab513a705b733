//! The lobby's list of who is here, and the host's ways to change it.

use std::rc::Rc;

use flagrush_shared::prediction::Session;
use flagrush_shared::protocol::{Member, Presence, Request};
use flagrush_shared::room::limits::{MAX_BOTS, MAX_MEMBERS};
use flagrush_shared::search::Strength;

use super::RoomScreen;
use super::members::badge;
use super::parts::mix;
use crate::draw::pictures::Icon;
use crate::ui::{self, El, el};

const SLOW_PING_MS: u16 = 250;

impl RoomScreen {
    pub(super) fn roster_heading(self: &Rc<Self>, session: &Session) -> Option<El> {
        let members = &session.view.members;
        let ready = members.iter().filter(|member| member.ready).count();
        let tally = el("span", "muted").text(&format!("{ready}/{} ready", members.len()));
        Some(ui::heading("Racers").child(tally))
    }

    pub(super) fn roster_stamp(&self, session: &Session) -> u32 {
        let pings = session
            .view
            .members
            .iter()
            .map(|member| member.ping_ms.into());
        pings.fold(self.changes.get(), mix)
    }

    pub(super) fn roster(self: &Rc<Self>, session: &Session) -> Option<El> {
        let rows = session
            .view
            .members
            .iter()
            .map(|member| self.roster_row(session, member));
        Some(el("ul", "roster").children(rows.collect()))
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
            .child(self.racer_tag(session, member).maybe(crown))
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
    pub(super) fn bots_stamp(&self, session: &Session) -> u32 {
        let members = &session.view.members;
        let has_room = members.len() < MAX_MEMBERS
            && members.iter().filter(|member| member.bot.is_some()).count() < MAX_BOTS;
        u32::from(session.is_host()) << u32::from(has_room)
    }

    pub(super) fn bot_buttons(self: &Rc<Self>, session: &Session) -> Option<El> {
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
}
