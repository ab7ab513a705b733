//! Keeps the page in step with the session. A layout is built once; each of its parts is drawn
//! again only when what it shows has changed, so that news never disturbs a field or a select.

use std::rc::Rc;

use flagrush_shared::prediction::Session;
use flagrush_shared::protocol::{Phase, RaceId, Refusal};

use super::{RoomScreen, banners};
use crate::ui::{self, El, Slot, el};

/// How often places and countdowns are looked at, when no news comes.
const REFRESH_MS: f64 = 200.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Connecting,
    Refused(Refusal),
    Lobby,
    WarmUp,
    Race(RaceId),
    Results,
}

impl Layout {
    pub fn name(self) -> &'static str {
        match self {
            Self::Connecting => "connecting",
            Self::Refused(_) => "refused",
            Self::Lobby | Self::WarmUp => "lobby",
            Self::Race(_) => "race",
            Self::Results => "results",
        }
    }
}

/// Sums up what a part shows. The part is drawn again when this changes.
type Stamp = fn(&RoomScreen, &Session) -> u32;
type Draw = fn(&Rc<RoomScreen>, &Session) -> Option<El>;

pub struct Part {
    slot: Slot,
    stamp: Stamp,
    draw: Draw,
    shown: Option<u32>,
}

/// The stamp of a part that follows every change in the room.
pub fn any_change(screen: &RoomScreen, _: &Session) -> u32 {
    screen.changes.get()
}

/// Folds one more fact into a stamp.
pub fn mix(stamp: u32, fact: u32) -> u32 {
    stamp.wrapping_mul(0x0100_0193) ^ fact
}

impl RoomScreen {
    /// A place in the layout that is being built.
    pub(super) fn part(&self, stamp: Stamp, draw: Draw) -> El {
        let slot = Slot::default();
        let place = slot.el();
        self.parts.borrow_mut().push(Part {
            slot,
            stamp,
            draw,
            shown: None,
        });
        place
    }

    pub(super) fn refresh(self: &Rc<Self>, now_ms: f64) {
        let session = self.session.borrow();
        let layout = self.wanted_layout(&session);
        if self.layout.replace(Some(layout)) != Some(layout) {
            self.lay_out(layout, &session);
        } else if now_ms < self.next_refresh_ms.get() && !banners::is_counting_down(&session) {
            return;
        }
        self.next_refresh_ms.set(now_ms + REFRESH_MS);
        for part in self.parts.borrow_mut().iter_mut() {
            let stamp = (part.stamp)(self, &session);
            if part.shown.replace(stamp) != Some(stamp) {
                match (part.draw)(self, &session) {
                    Some(content) => part.slot.set(content),
                    None => part.slot.clear(),
                }
            }
        }
        if let Some(hud) = &mut *self.hud.borrow_mut() {
            hud.refresh(&session);
        }
    }

    fn wanted_layout(&self, session: &Session) -> Layout {
        match (session.refusal, &session.field, session.view.phase) {
            (Some(refusal), ..) if !refusal.is_temporary() => Layout::Refused(refusal),
            (_, None, _) => Layout::Connecting,
            (.., Phase::Lobby) if self.is_warming_up.get() => Layout::WarmUp,
            (.., Phase::Lobby) => Layout::Lobby,
            (_, Some(field), Phase::Racing) => Layout::Race(field.info.id),
            (.., Phase::Results) => Layout::Results,
        }
    }

    fn lay_out(self: &Rc<Self>, layout: Layout, session: &Session) {
        ui::close_dialog();
        self.parts.take();
        self.hud.take();
        let view = match layout {
            Layout::Connecting => self.connecting(),
            Layout::Refused(refusal) => self.refused(refusal),
            Layout::Lobby => self.lobby(session),
            Layout::WarmUp => self.warm_up(session),
            Layout::Race(_) => self.race(),
            Layout::Results => self.results(session),
        };
        self.root
            .set(el("div", "slot").child(view).child(self.link_warning()));
    }
}
