//! What lies over a race: the countdown, places, the time left, and the controls for watching.

use std::rc::Rc;

use flagrush_shared::prediction::{Field, Session};
use flagrush_shared::protocol::time::{MILLISECOND, duration};
use flagrush_shared::protocol::{Feat, Format, Member, Phase, Request, Verdict};

use super::members::{self, whole_seconds};
use super::parts::mix;
use super::strip::Strip;
use super::{RoomScreen, scene};
use crate::audio::Cue;
use crate::draw::pictures::Icon;
use crate::play::{self, Hud};
use crate::screens::settings;
use crate::ui::{self, El, el};

/// The live list shows this many leaders, and the followed racer.
const LEADERS: usize = 4;
const GO_MS: i64 = 700;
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

/// 4 or more while the course is introduced, then 3, 2, 1, and 0 for GO; none after that.
fn count(session: &Session) -> Option<u32> {
    let since_go = session.field.as_ref()?.since_go;
    (since_go < GO_MS * MILLISECOND).then(|| whole_seconds(-since_go))
}

fn seconds_left(session: &Session) -> Option<u32> {
    let field = session.field.as_ref()?;
    let matters = field.info.format.has_retries() || field.verdicts.len() < field.racers().count();
    matters.then_some(whole_seconds(
        duration(field.cut_off?) - field.since_go.max(0),
    ))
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
            self.part(is_racing, Self::retry_button),
        ]);
        let view = el("div", "slot").children(vec![
            pad,
            hud.gauges.el().class("race-hud").child(below_gauges),
            self.part(
                |_, session| count(session).map_or(0, |count| count + 1),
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

    fn countdown(self: &Rc<Self>, session: &Session) -> Option<El> {
        let (count, field, view) = (count(session)?, session.field.as_ref()?, &session.view);
        let banner = el("div", "banner countdown").attr("role", "status");
        if count == 0 {
            self.app.audio.cue(Cue::Go);
            return Some(banner.child(el("strong", "go").text("GO!")));
        }
        let occasion = match field.info.format {
            _ if view.is_cup() && view.is_last_round() => "The final: double points".into(),
            _ if view.is_cup() => format!("Race {} of {}", view.round + 1, view.rounds.len()),
            Format::TimeAttack => "Time attack: your best try counts".into(),
            _ => String::new(),
        };
        let number = (count <= 3).then(|| {
            self.app.audio.cue(Cue::Count);
            count.to_string()
        });
        Some(
            banner
                .children(vec![
                    el("p", "").text(&occasion),
                    ui::heading(&view.rounds.get(usize::from(view.round))?.name),
                    el("strong", "").text(&number.unwrap_or_default()),
                ])
                .maybe(
                    field
                        .own()
                        .map(|own| play::hints(self.app, own.lane().run())),
                ),
        )
    }

    fn standings_stamp(&self, session: &Session) -> u32 {
        let leaders = session
            .field
            .iter()
            .flat_map(|field| leaders(session, field));
        leaders.fold(self.changes.get(), |stamp, (place, member)| {
            mix(stamp, place << 8 | u32::from(member.seat.0))
        })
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
                    self.racer_tag(member),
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
        let label = match session
            .field
            .as_ref()
            .filter(|_| scene::is_racing(session))?
            .info
            .format
        {
            Format::Race => "Stuck?",
            Format::TimeAttack => "Retry",
            Format::WarmUp | Format::LastOneStanding => return None,
        };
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

    /// The room's word on the player's run, while the camera is still at its end.
    fn own_verdict(session: &Session) -> Option<Verdict> {
        let field = session
            .field
            .as_ref()
            .filter(|_| scene::is_racing(session))?;
        let run = field.own()?.lane().run();
        let is_this_run = |feat| {
            run.time_ms()
                .is_none_or(|time_ms| feat == Feat::Finished { time_ms })
        };
        field
            .verdict(session.seat?)
            .filter(|verdict| run.is_over() && is_this_run(verdict.feat))
    }

    fn verdict_stamp(&self, session: &Session) -> u32 {
        Self::own_verdict(session).map_or(0, |verdict| 1 + u32::from(verdict.place.unwrap_or(0)))
    }

    fn verdict_banner(self: &Rc<Self>, session: &Session) -> Option<El> {
        let verdict = Self::own_verdict(session)?;
        let headline = match (verdict.place, session.field.as_ref()?.info.format) {
            (Some(place), _) => format!("{} place", ui::ordinal(place.into())),
            (None, Format::TimeAttack) => "Your best".into(),
            (None, Format::LastOneStanding) => "Out".into(),
            (None, _) => "Finished".into(),
        };
        let banner = el("div", "banner verdict").attr("role", "status");
        Some(
            banner
                .child(ui::heading(&headline))
                .child(ui::text(&members::feat(verdict.feat))),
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
            self.racer_tag(member),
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

    /// In a server's room the race goes on meanwhile.
    pub(super) fn open_menu(self: &Rc<Self>) {
        let session = self.session.borrow();
        let may_end = session.is_host() && session.view.phase != Phase::Lobby;
        let ways_out = ui::row(Vec::new())
            .maybe(may_end.then(|| self.request_button("Back to the lobby", Request::BackToLobby)))
            .child(self.leave_button().class("danger"));
        let resume = ui::row(vec![ui::primary("Resume", ui::close_dialog)])
            .maybe(settings::full_screen_button());
        let mut content = vec![resume, settings::sound(self.app), ways_out];
        let title = self.code.map_or("Paused".into(), |code| {
            content.insert(1, self.emote_buttons());
            format!("Room {}", code.as_str())
        });
        drop(session);
        ui::dialog(&title, content);
    }
}
