//! The room as a screen: what the frame loop, the keyboard and playtests see of it.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use flagrush_shared::keys::Keys;
use flagrush_shared::prediction::RemoteRacer;
use flagrush_shared::protocol::ClientMessage;
use web_sys::KeyboardEvent;

use super::actions::RoomAction;
use super::controller::RoomController;
use super::layout::Layout;
use super::services::RoomServices;
use super::traps;
use super::views::RoomViews;
use crate::draw::EMOTES;
use crate::navigation::{Command, Playtest, RivalState, Screen};
use crate::platform::clock::Frame;
use crate::ui::El;

pub struct RoomScreen {
    pub controller: Rc<RefCell<RoomController>>,
    pub views: RefCell<RoomViews>,
    pub services: RoomServices,
    /// Timers, listeners and the wake lock, which end with the screen.
    pub _guards: Vec<Box<dyn Any>>,
}

impl Screen for RoomScreen {
    fn view(self: Rc<Self>) -> El {
        self.views.borrow().el()
    }

    fn update(self: Rc<Self>, frame: Frame) {
        let mut views = self.views.borrow_mut();
        self.controller.borrow_mut().update(frame.now_ms);
        if self.controller.borrow_mut().take_has_changed() {
            views.invalidate();
        }
        let wants_drawer = self.controller.borrow_mut().take_wants_drawer();
        let controller = self.controller.borrow();
        let (room, receipt) = (&controller.room, controller.receipt.as_ref());
        views.enter(controller.layout(), room);
        if wants_drawer {
            views.open_drawer(room);
        }
        views.show(room, receipt, frame.now_ms);
    }

    fn has_backdrop(&self) -> bool {
        let controller = self.controller.borrow();
        let is_covered = matches!(controller.layout(), Layout::Building(_) | Layout::Reveal);
        controller.room.followed().is_none() && !is_covered
    }

    fn is_steering(&self) -> bool {
        self.controller.borrow().is_steering()
    }

    fn command(self: Rc<Self>, command: Command) -> bool {
        let layout = self.controller.borrow().layout();
        let action = layout.action_for(command, self.services.code.is_none());
        action
            .map(|action| self.services.actions.push(action))
            .is_some()
    }

    fn key(self: Rc<Self>, event: &KeyboardEvent) -> bool {
        if matches!(self.controller.borrow().layout(), Layout::Building(_)) {
            let action = traps::key_action(event, self.services.input.bound_keys(&event.code()));
            return action
                .map(|it| self.services.actions.push(RoomAction::Build(it)))
                .is_some();
        }
        if event.repeat() || event.ctrl_key() || event.meta_key() || event.alt_key() {
            return false;
        }
        let (controller, code) = (self.controller.borrow(), event.code());
        let is_watching =
            matches!(controller.layout(), Layout::Race(_)) && !controller.is_steering();
        let is_unbound = self.services.preferences.get().bindings.keys(&code) == Keys::NONE;
        self.services.actions.push(match code.as_bytes() {
            [b'D', b'i', b'g', b'i', b't', digit @ b'1'..=b'9']
                if is_unbound && usize::from(digit - b'1') < EMOTES.len() =>
            {
                RoomAction::Send(ClientMessage::Emote(digit - b'1'))
            }
            b"ArrowLeft" if is_watching => RoomAction::Watch(-1),
            b"ArrowRight" if is_watching => RoomAction::Watch(1),
            _ => return false,
        });
        true
    }

    fn playtest(&self) -> Playtest {
        let controller = self.controller.borrow();
        let (session, screen) = (&controller.room.session, controller.layout().name());
        let Some(race) = &session.race else {
            return Playtest::menu(screen);
        };
        let rival = |rival: &RemoteRacer| {
            let timeline = rival.replica.timeline();
            let member = session.view.member(timeline.seat());
            RivalState::of(member.map_or("", |member| &member.name), timeline.run())
        };
        let own = (race.own()).map(|own| Playtest::of(screen, own.timeline().run()));
        Playtest {
            phase: match own {
                _ if race.since_go < 0 => "ready",
                Some(_) => "playing",
                None => "watching",
            },
            rivals: race.rivals.iter().map(rival).collect(),
            corrections: session.corrections,
            ..own.unwrap_or(Playtest::menu(screen))
        }
    }
}
