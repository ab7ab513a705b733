//! The lobby's list of who is here, and the host's ways to change it.

use flagrush_shared::protocol::{ClientMessage, Member, Presence, SeatId};
use flagrush_shared::room::limits::{MAX_BOTS, MAX_MEMBERS};
use flagrush_shared::search::Strength;

use crate::draw::pictures::Icon;
use crate::room::RoomClient;
use crate::screens::room::actions::ActionQueue;
use crate::screens::room::members::{RacerTag, badge};
use crate::ui::{self, El, Label, Live, el};

const SLOW_PING_MS: u16 = 250;

pub struct RosterPanel {
    actions: ActionQueue,
    shows_pings: bool,
    ready_count: Label,
    rows: Live<Vec<RosterRow>>,
    /// Whether there is space for another bot. Only the host has these buttons.
    bot_buttons: Live<bool>,
}

#[derive(PartialEq)]
struct RosterRow {
    seat: SeatId,
    tag: RacerTag,
    is_host: bool,
    /// A class, and a word.
    status: (&'static str, &'static str),
    /// Shown while the room has the points of a cup that was interrupted.
    points: Option<u16>,
    ping_ms: Option<u16>,
    can_be_removed: bool,
}

impl RosterPanel {
    pub fn new(actions: &ActionQueue, shows_pings: bool) -> Self {
        Self {
            actions: actions.clone(),
            shows_pings,
            ready_count: Label::new("muted"),
            rows: Live::default(),
            bot_buttons: Live::default(),
        }
    }

    pub fn el(&self) -> El {
        let heading = ui::heading("Racers").child(self.ready_count.el());
        let rows = el("div", "scroller").child(self.rows.el());
        ui::panel(vec![heading, rows, self.bot_buttons.el()]).class("roster-panel")
    }

    pub fn refresh(&self, room: &RoomClient) {
        let view = &room.session.view;
        let seated = view.seated().count();
        let ready = view.seated().filter(|member| member.ready).count();
        self.ready_count.set(&format!("{ready}/{seated} ready"));

        let has_points = view.is_cup() && view.members.iter().any(|member| member.points > 0);
        let rows = (view.members.iter()).map(|member| self.row(room, member, has_points));
        self.rows.show(rows.collect(), |rows| {
            el("ul", "roster").children(rows.iter().map(|row| row.el(&self.actions)).collect())
        });

        let has_space = seated < MAX_MEMBERS && view.bots().count() < MAX_BOTS;
        let buttons = room.session.is_host().then_some(has_space);
        (self.bot_buttons).show_some(buttons, |&it| bot_buttons(&self.actions, it));
    }

    fn row(&self, room: &RoomClient, member: &Member, has_points: bool) -> RosterRow {
        let (session, tag) = (&room.session, RacerTag::of(room, member));
        let has_ping = self.shows_pings && !tag.is_bot && member.presence == Presence::Here;
        RosterRow {
            seat: member.seat,
            is_host: member.seat == session.view.host,
            status: match (member.presence, member.bot) {
                (_, Some(strength)) => ("muted", strength.name()),
                (Presence::Away | Presence::LongAway, _) => ("bad", "Away"),
                (Presence::Left, _) => ("muted", "Left"),
                _ if member.sits_out => ("muted", "Watching"),
                _ if member.ready => ("good", "Ready"),
                _ => ("", ""),
            },
            points: has_points.then_some(member.points),
            ping_ms: (has_ping && !has_points).then_some(member.ping_ms),
            can_be_removed: session.is_host() && !tag.is_own && member.seat != SeatId::OPENER,
            tag,
        }
    }
}

impl RosterRow {
    fn el(&self, actions: &ActionQueue) -> El {
        let ping = |ping_ms: u16| {
            el("span", "note ping")
                .class_if(ping_ms >= SLOW_PING_MS, "bad")
                .text(&format!("{ping_ms} ms"))
        };
        let points = |points: u16| el("span", "pixel gold points").text(&format!("{points} pts"));
        let crown = self.is_host.then(|| badge(Icon::Crown, "Host"));
        self.tag
            .row()
            .child(self.tag.el().maybe(crown))
            .child(el("span", "pixel").class(self.status.0).text(self.status.1))
            .maybe(self.points.map(points))
            .maybe(self.ping_ms.map(ping))
            .maybe(self.can_be_removed.then(|| self.remove_button(actions)))
    }

    fn remove_button(&self, actions: &ActionQueue) -> El {
        let (actions, seat, is_bot) = (actions.clone(), self.seat, self.tag.is_bot);
        let warning = format!("They cannot come back to this room: {}", self.tag.name);
        let on_press = move || {
            let actions = actions.clone();
            let kick = move || actions.send(ClientMessage::Kick(seat));
            if is_bot {
                kick();
            } else {
                ui::confirm("Remove this player?", &warning, "Remove", Box::new(kick));
            }
        };
        (ui::button("×", on_press).class("kick")).label(&format!("Remove {}", self.tag.name))
    }
}

fn bot_buttons(actions: &ActionQueue, has_space: bool) -> El {
    let add = |strength: Strength| {
        (actions.send_button(strength.name(), ClientMessage::AddBot(strength)))
            .class("small")
            .label(&format!("Add a bot: {}", strength.name()))
            .flag("disabled", !has_space)
    };
    el("div", "add-bots")
        .child(el("span", "pixel").text("+").child(ui::icon(Icon::Bot)))
        .children(Strength::ALL.map(add).into())
}
