//! What lies over a race: places, the time left, the countdown, and the controls for watching.

mod banners;
mod markers;
mod standings;
mod strip;
mod watching;

use flagrush_shared::level::PX;
use flagrush_shared::prediction::RaceState;
use flagrush_shared::protocol::Format;
use flagrush_shared::protocol::time::duration;

use super::actions::RoomAction;
use super::scene;
use super::services::RoomServices;
use super::traps::CatchFeed;
use super::view::PhaseView;
use crate::draw::pictures::Icon;
use crate::play::Presenter;
use crate::room::{RoomClient, whole_seconds};
use crate::ui::{self, El, Live, el};
use crate::widgets;
use crate::widgets::hud::{Hud, PowerTip, pause_button, touch_pad};
use banners::Banners;
use markers::EdgeMarker;
use standings::LiveStanding;
use strip::ProgressStrip;
use watching::WatchingBar;

/// From here down the time left blinks.
const LAST_SECONDS: u32 = 10;

pub struct RaceView {
    services: RoomServices,
    /// Whether the view is to say that finishes are public.
    has_notice: bool,
    markers: Live<Vec<EdgeMarker>>,
    hud: Hud,
    power_tip: PowerTip,
    pad: Live<()>,
    strip: ProgressStrip,
    standings: Live<Vec<LiveStanding>>,
    seconds_left: Live<u32>,
    retry: Live<&'static str>,
    banners: Banners,
    catches: CatchFeed,
    watching: Live<WatchingBar>,
}

impl RaceView {
    pub fn new(services: RoomServices, has_notice: bool, has_hints: bool) -> Self {
        let input = services.input;
        Self {
            services,
            has_notice,
            markers: Live::default(),
            hud: Hud::new(),
            power_tip: PowerTip::new(input),
            pad: Live::default(),
            strip: ProgressStrip::default(),
            standings: Live::default(),
            seconds_left: Live::default(),
            retry: Live::default(),
            banners: Banners::new(input, has_hints),
            catches: CatchFeed::default(),
            watching: Live::default(),
        }
    }

    fn retry_button(&self, label: &str) -> El {
        // It never takes the focus, or Enter and Space would press it again.
        (self.services.actions.button(label, RoomAction::Retry))
            .class("small retry")
            .attr("tabindex", "-1")
            .on("mousedown", |event| event.prevent_default())
            .child(el("kbd", "for-keyboard").text("R"))
    }
}

impl PhaseView for RaceView {
    fn el(&self) -> El {
        let below_gauges = el("div", "race-info").children(vec![
            self.strip.el(),
            self.standings.el(),
            self.seconds_left.el(),
            self.retry.el(),
        ]);
        let notice = |records| el("div", "late-notice").child(widgets::posting_notice(records));
        let actions = self.services.actions.clone();
        let pause = pause_button(Box::new(move || actions.push(RoomAction::OpenDrawer)));
        let hud = self
            .hud
            .el()
            .class("race-hud")
            .child(pause)
            .child(below_gauges);
        el("div", "slot").children(vec![
            self.pad.el(),
            hud.maybe(self.has_notice.then(|| notice(self.services.records))),
            self.markers.el(),
            self.catches.el(),
            self.power_tip.el(),
            self.banners.el(),
            self.watching.el(),
        ])
    }

    fn refresh(&mut self, room: &RoomClient) {
        let Some(race) = room.race() else { return };
        match room.own_racer() {
            Some(own) => (self.pad).show((), |()| {
                touch_pad(self.services.input, own.timeline().run())
            }),
            None => self.pad.clear(),
        }
        let order = race.standings();
        self.hud.title.set(&standings::headline(room, race, &order));
        let leaders = (race.since_go >= 0).then(|| standings::leaders(room, race, &order));
        self.standings.show_some(leaders, |it| standings::list(it));
        let visible = self.services.presenter.display.visible();
        self.markers
            .show(markers::nearest(room, race, visible), |it| {
                markers::list(it)
            });
        if race.info.format != Format::LastOneStanding {
            self.strip.refresh(room, race);
        }
        (self.seconds_left).show_some(seconds_left(race), |&seconds| time_left(seconds));
        (self.retry).show_some(retry_label(race), |label| self.retry_button(label));
        self.banners.refresh(room, race);
        self.catches.refresh(room);
        (self.watching).show_some(WatchingBar::of(room), |bar| bar.el(&self.services.actions));
    }

    fn draw(&self, presenter: Presenter, room: &RoomClient, now_ms: f64) {
        scene::present(presenter, room, now_ms);
        if let Some(racer) = room.followed() {
            self.hud.update(racer.timeline().run());
        }
        if let Some(own) = room.race().and_then(RaceState::own) {
            self.power_tip.update(own.timeline().run());
        }
    }
}

/// The label of the button for the back key, while it is of use. A race offers it only to a racer
/// who has stopped, so that it stays off the track.
fn retry_label(race: &RaceState) -> Option<&'static str> {
    let own = race.own()?.timeline();
    let has_stopped = own.run().racer().body.vx.abs() < PX;
    match race.info.format {
        _ if own.run().tick() == 0 || own.is_done() => None,
        Format::Race => has_stopped.then_some("Stuck?"),
        Format::TimeAttack => Some("Retry"),
        Format::WarmUp | Format::LastOneStanding => None,
    }
}

fn seconds_left(race: &RaceState) -> Option<u32> {
    let is_open = race.info.format.has_retries() || race.placements.len() < race.racers().count();
    let left = duration(race.cut_off?) - race.elapsed();
    (is_open && race.since_go >= 0).then(|| whole_seconds(left))
}

fn time_left(seconds: u32) -> El {
    el("div", "gauge time-left")
        .class_if(seconds <= LAST_SECONDS, "low")
        .attr("role", "timer")
        .child(ui::icon(Icon::Clock))
        .text(&format!("{}:{:02} left", seconds / 60, seconds % 60))
}
