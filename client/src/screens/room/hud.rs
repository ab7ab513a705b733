//! What lies over a race: places, the time left, and the controls for watching.

use std::rc::Rc;

use flagrush_shared::level::PX;
use flagrush_shared::prediction::{Field, Session};
use flagrush_shared::protocol::time::duration;
use flagrush_shared::protocol::{Format, Member};

use super::members::{self, whole_seconds};
use super::parts::mix;
use super::strip::Strip;
use super::{RoomScreen, banners, scene};
use crate::draw::pictures::Icon;
use crate::play::{self, Hud};
use crate::ui::{self, El, el};

/// The live list shows this many leaders, and the followed racer.
const LEADERS: usize = 4;
const LAST_SECONDS: u32 = 10;

pub struct RaceHud {
    pub gauges: Hud,
    strip: Strip,
}

impl RaceHud {
    pub fn refresh(&mut self, session: &Session) {
        let (Some(field), Some(racer)) = (&session.field, scene::followed(session)) else {
            return;
        };
        let (seat, racers) = (racer.lane().seat(), field.racers().count());
        if field.info.format == Format::LastOneStanding {
            return self.gauges.title.set(&format!(
                "{} left",
                racers.saturating_sub(field.verdicts.len()).max(1)
            ));
        }
        let is_placed = field.since_go > 0
            && (field.info.format == Format::Race || field.verdict(seat).is_some());
        let place = field
            .standings()
            .into_iter()
            .find(|standing| standing.0 == seat && is_placed);
        let place = place.map_or("-".into(), |(_, place)| ui::ordinal(place));
        self.gauges.title.set(&format!("{place}/{racers}"));
        self.strip.update(session, field, seat);
    }
}

/// The label of the button for the back key, while it is of use. A race offers it only to a racer
/// who has stopped, so that it stays off the track.
fn retry_label(session: &Session) -> Option<&'static str> {
    let field = session.field.as_ref()?;
    let lane = field.own()?.lane();
    let has_stopped = lane.run().racer().body.vx.abs() < PX;
    match field.info.format {
        _ if lane.tick() == 0 || lane.is_done() => None,
        Format::Race => has_stopped.then_some("Stuck?"),
        Format::TimeAttack => Some("Retry"),
        Format::WarmUp | Format::LastOneStanding => None,
    }
}

fn seconds_left(session: &Session) -> Option<u32> {
    let field = session.field.as_ref().filter(|field| field.since_go >= 0)?;
    let matters = field.info.format.has_retries() || field.verdicts.len() < field.racers().count();
    matters.then_some(whole_seconds(duration(field.cut_off?) - field.since_go))
}

/// The first few places, and the followed racer's.
fn leaders<'a>(session: &'a Session, field: &'a Field) -> impl Iterator<Item = (u32, &'a Member)> {
    let followed = scene::followed(session).map(|racer| racer.lane().seat());
    let standings = field.standings().into_iter().enumerate();
    let shown =
        standings.filter(move |&(index, (seat, _))| index < LEADERS || Some(seat) == followed);
    shown.filter_map(|(_, (seat, place))| Some((place, session.view.member(seat)?)))
}

impl RoomScreen {
    pub(super) fn race(self: &Rc<Self>) -> El {
        self.app.audio.stop_music();
        let screen = self.clone();
        let hud = RaceHud {
            gauges: Hud::new(Some(Box::new(move || screen.open_menu()))),
            strip: Strip::default(),
        };
        let is_racing = |_: &Self, session: &Session| scene::is_racing(session).into();
        let pad = self.part(is_racing, |screen, session| {
            let own = session
                .field
                .as_ref()?
                .own()
                .filter(|_| scene::is_racing(session))?;
            Some(play::pad(screen.app, own.lane().run()))
        });
        let below_gauges = el("div", "race-info").children(vec![
            hud.strip.el(),
            self.part(Self::standings_stamp, Self::live_standings),
            self.part(
                |_, session| seconds_left(session).map_or(0, |seconds| seconds + 1),
                Self::time_left,
            ),
            self.part(
                |_, session| retry_label(session).is_some().into(),
                Self::retry_button,
            ),
        ]);
        let notice = self
            .notice_once()
            .map(|notice| el("div", "late-notice").child(notice));
        let view = el("div", "slot").children(vec![
            pad,
            hud.gauges
                .el()
                .class("race-hud")
                .child(below_gauges)
                .maybe(notice),
            self.part(
                |_, session| banners::count(session).map_or(0, |count| count + 1),
                Self::countdown,
            ),
            self.part(Self::verdict_stamp, Self::verdict_banner),
            self.part(
                |_, session| session.watched.map_or(0, |seat| u32::from(seat.0) + 1),
                Self::watching,
            ),
        ]);
        self.hud.replace(Some(hud));
        view
    }

    fn standings_stamp(&self, session: &Session) -> u32 {
        let leaders = session
            .field
            .iter()
            .flat_map(|field| leaders(session, field));
        let has_begun = session
            .field
            .as_ref()
            .is_some_and(|field| field.since_go >= 0);
        leaders.fold(
            mix(self.changes.get(), has_begun.into()),
            |stamp, (place, member)| mix(stamp, place << 8 | u32::from(member.seat.0)),
        )
    }

    fn live_standings(self: &Rc<Self>, session: &Session) -> Option<El> {
        let field = session.field.as_ref().filter(|field| field.since_go >= 0)?;
        let rows = leaders(session, field).map(|(place, member)| {
            let feat = field
                .verdict(member.seat)
                .map(|verdict| members::feat(verdict.feat));
            let has_place = feat.is_some() || field.info.format == Format::Race;
            el("li", "")
                .class_if(session.seat == Some(member.seat), "own")
                .children(vec![
                    el("b", "pixel").text(&if has_place {
                        place.to_string()
                    } else {
                        "-".into()
                    }),
                    self.racer_tag(session, member),
                    el("span", "pixel gold").text(&feat.unwrap_or_default()),
                ])
        });
        Some(
            el("ol", "live-standings")
                .label("Standings")
                .children(rows.collect()),
        )
    }

    fn time_left(self: &Rc<Self>, session: &Session) -> Option<El> {
        let seconds = seconds_left(session)?;
        let clock = el("div", "gauge time-left")
            .class_if(seconds <= LAST_SECONDS, "low")
            .attr("role", "timer");
        Some(clock.child(ui::icon(Icon::Clock)).text(&format!(
            "{}:{:02} left",
            seconds / 60,
            seconds % 60
        )))
    }

    fn retry_button(self: &Rc<Self>, session: &Session) -> Option<El> {
        let label = retry_label(session)?;
        // It never takes the focus, or Enter and Space would press it again.
        let button = self
            .button(label, Self::retry)
            .class("small retry")
            .attr("tabindex", "-1");
        Some(
            button
                .on("mousedown", |event| event.prevent_default())
                .child(el("kbd", "for-keyboard").text("R")),
        )
    }

    fn watching(self: &Rc<Self>, session: &Session) -> Option<El> {
        let member = session.view.member(session.watched?)?;
        let is_late = session.field.as_ref()?.own().is_none() && !session.me()?.sits_out;
        let switch = el("div", "row center").children(vec![
            self.button("<", |screen| screen.watch_next(-1))
                .class("small")
                .label("Previous racer"),
            el("span", "pixel muted").text("Watching"),
            self.racer_tag(session, member),
            self.button(">", |screen| screen.watch_next(1))
                .class("small")
                .label("Next racer"),
        ]);
        let late = is_late.then(|| el("p", "pixel gold").text("You are in the next race"));
        Some(
            el("div", "watching")
                .maybe(late)
                .child(switch)
                .child(self.emote_buttons()),
        )
    }
}
