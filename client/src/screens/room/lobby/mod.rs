//! The lobby: panels over a yard to run around in.

mod course_options;
mod courses;
mod header;
mod invite;
mod looks;
mod playlist;
mod roster;
mod warm_up;

use flagrush_shared::protocol::{ClientMessage, RoomCode};

use super::actions::ActionQueue;
use super::members::emote_buttons;
use super::start_bar::StartBar;
use super::view::PhaseView;
use crate::input::Input;
use crate::records::Records;
use crate::room::RoomClient;
use crate::services::{Api, Levels, Profile};
use crate::ui::{self, El, Live, el};
use crate::widgets;
use crate::widgets::hud::control_hints;
use courses::CoursePanel;
use roster::RosterPanel;
pub use warm_up::WarmUpView;

#[derive(Clone, Copy)]
pub struct LobbyServices {
    pub api: &'static Api,
    pub input: &'static Input,
    pub levels: &'static Levels,
    pub profile: &'static Profile,
    pub records: &'static Records,
}

pub struct LobbyView {
    services: LobbyServices,
    /// None for a room inside the page.
    code: Option<RoomCode>,
    actions: ActionQueue,
    courses: CoursePanel,
    switches: Live<Switches>,
    roster: RosterPanel,
    start_bar: StartBar,
    hints: Live<()>,
}

#[derive(PartialEq)]
struct Switches {
    sits_out: bool,
    /// None for a player who cannot change it.
    is_locked: Option<bool>,
}

impl LobbyView {
    pub fn new(services: LobbyServices, code: Option<RoomCode>, actions: &ActionQueue) -> Self {
        let courses = CoursePanel::new(services.levels, actions);
        if code.is_some() {
            courses.fetch_published(services.api);
        }
        Self {
            services,
            code,
            actions: actions.clone(),
            courses,
            switches: Live::default(),
            roster: RosterPanel::new(actions, code.is_some()),
            start_bar: StartBar::new(actions, code.is_some()),
            hints: Live::default(),
        }
    }

    fn switches_el(&self, switches: &Switches) -> El {
        let lock = |is_on| self.actions.toggle("Lock room", is_on, ClientMessage::Lock);
        el("div", "switches")
            .child((self.actions).toggle("Sit out", switches.sits_out, ClientMessage::SitOut))
            .maybe(switches.is_locked.map(lock))
    }
}

impl PhaseView for LobbyView {
    fn el(&self) -> El {
        let (api, records) = (self.services.api, self.services.records);
        let invite = |code| ui::panel(vec![invite::invite(api, code)]).class("invite-panel");
        let plan = ui::panel(vec![self.courses.el(), self.switches.el()])
            .maybe(self.code.map(|_| widgets::posting_notice(records)));
        let looks = looks::look_picker(self.services.profile);
        let you = ui::panel(vec![widgets::name_field(records), looks]);
        let panels = el("div", "lobby-panels")
            .maybe(self.code.map(invite))
            .child(plan.class("plan-panel"))
            .child(self.roster.el())
            .child(you.class("you-panel"));
        let footer = el("footer", "")
            .child(emote_buttons(&self.actions))
            .child(self.start_bar.el())
            .child(el("div", "for-keyboard").child(self.hints.el()));
        let header = header::header(self.code, &self.actions, "Warm up");
        el("section", "lobby").children(vec![header, panels, footer])
    }

    fn refresh(&mut self, room: &RoomClient) {
        let session = &room.session;
        self.courses.refresh(session);
        let switches = session.me().map(|me| Switches {
            sits_out: me.sits_out,
            is_locked: (session.is_host() && self.code.is_some()).then_some(session.view.locked),
        });
        self.switches.show_some(switches, |it| self.switches_el(it));
        self.roster.refresh(room);
        self.start_bar.refresh(room);
        if let Some(own) = room.own_racer() {
            (self.hints).show((), |()| {
                control_hints(self.services.input, own.timeline().run())
            });
        }
    }
}
