//! Shows the view that the room's state calls for, and keeps it current.

use flagrush_shared::protocol::RoomCode;

use super::actions::ActionQueue;
use super::layout::Layout;
use super::lobby::{LobbyServices, LobbyView, WarmUpView};
use super::outside::{self, ConnectingView};
use super::race::RaceView;
use super::results::ResultsView;
use super::view::{PhaseView, StaticView};
use crate::navigation::Router;
use crate::records::Receipt;
use crate::room::{RoomClient, connection_warning};
use crate::ui::{self, El, Live, Slot, el};

/// How often places and timers are looked at, while the room reports no change.
const REFRESH_MS: f64 = 200.0;

pub struct RoomViews {
    services: LobbyServices,
    router: &'static Router,
    code: Option<RoomCode>,
    actions: ActionQueue,
    slot: Slot,
    warning: Live<&'static str>,
    layout: Layout,
    view: Box<dyn PhaseView>,
    next_refresh_ms: f64,
    /// Whether a view has said that finishes are public. The lobby always does, and whoever comes
    /// in after it is told where they come in.
    has_shown_notice: bool,
}

impl RoomViews {
    pub fn new(
        services: LobbyServices,
        router: &'static Router,
        code: Option<RoomCode>,
        actions: &ActionQueue,
    ) -> Self {
        Self {
            services,
            router,
            code,
            actions: actions.clone(),
            slot: Slot::default(),
            warning: Live::default(),
            layout: Layout::Connecting,
            view: Box::new(ConnectingView::new(services.api)),
            next_refresh_ms: 0.0,
            has_shown_notice: false,
        }
    }

    pub fn el(&self) -> El {
        self.slot.set(self.view.el());
        el("div", "slot").children(vec![self.slot.el(), self.warning.el()])
    }

    /// Makes the next [`show`](Self::show) look at everything.
    pub fn invalidate(&mut self) {
        self.next_refresh_ms = 0.0;
    }

    /// Changes to the view of `layout`, unless it is up already.
    pub fn enter(&mut self, layout: Layout, room: &RoomClient) {
        if std::mem::replace(&mut self.layout, layout) != layout {
            ui::close_dialog();
            self.view = self.build(room);
            self.slot.set(self.view.el());
            self.invalidate();
        }
    }

    pub fn show(&mut self, room: &RoomClient, receipt: Option<&Receipt>, now_ms: f64) {
        if now_ms >= self.next_refresh_ms {
            self.next_refresh_ms = now_ms + REFRESH_MS;
            self.view.refresh(room);
            self.view.show_receipt(receipt);
            self.warning.show_some(connection_warning(room), |text| {
                (el("p", "link-warning").attr("role", "alert")).text(text)
            });
        }
        self.view.animate(room);
    }

    fn build(&mut self, room: &RoomClient) -> Box<dyn PhaseView> {
        let (services, router, actions) = (self.services, self.router, &self.actions);
        let needs_notice = self.code.is_some() && !self.has_shown_notice;
        self.has_shown_notice |= !matches!(self.layout, Layout::Connecting | Layout::Refused(_));
        match self.layout {
            Layout::Connecting => Box::new(ConnectingView::new(services.api)),
            Layout::Refused(refusal) => Box::new(StaticView(move || {
                outside::refused(services.api, router, refusal)
            })),
            Layout::Lobby => Box::new(LobbyView::new(services, self.code, actions)),
            Layout::WarmUp => Box::new(WarmUpView::new(services.input, self.code, actions)),
            Layout::Race(_) => {
                let notice = needs_notice.then_some(services.records);
                Box::new(RaceView::new(services.input, actions, notice))
            }
            Layout::Results => Box::new(ResultsView::new(
                services.records,
                actions,
                room,
                needs_notice,
            )),
        }
    }
}
