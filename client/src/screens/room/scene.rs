//! Draws the race on the stage, following the player or whomever they watch.

use std::rc::Rc;

use flagrush_shared::level::TILE;
use flagrush_shared::prediction::{Field, Replica, Session};
use flagrush_shared::protocol::{Format, Phase, Presence, SeatId};
use flagrush_shared::room::Lane;

use super::RoomScreen;
use crate::app::App;
use crate::audio::Music;
use crate::draw::{Rival, Scene};
use crate::platform::clock::TICK_MS;
use crate::play;

/// The camera stays this long with a racer whose run has ended.
const FAREWELL_TICKS: u32 = 130;

/// Rivals further off than this are beyond the edge of the widest screen.
const SIGHT: i64 = 56 * TILE;

fn is_worth_watching(lane: &Lane) -> bool {
    !lane.is_done() || lane.ticks_since_end() < FAREWELL_TICKS
}

/// Whether the player has a racer, and the camera is with it.
pub fn is_racing(session: &Session) -> bool {
    session.watched.is_none()
        && session
            .field
            .as_ref()
            .is_some_and(|field| field.own().is_some())
}

/// The racer that the camera is with.
pub fn followed(session: &Session) -> Option<&Replica> {
    let field = session.field.as_ref()?;
    session
        .watched
        .and_then(|seat| field.racer(seat))
        .or(field.racers().next())
}

/// Those who are still running, best first.
fn runners(field: &Field) -> Vec<SeatId> {
    let is_running = |seat: &SeatId| {
        field
            .racer(*seat)
            .is_some_and(|racer| !racer.lane().is_done())
    };
    field
        .standings()
        .iter()
        .map(|&(seat, _)| seat)
        .filter(is_running)
        .collect()
}

/// Moves on to the leader once there is nothing more to see where the camera is.
pub fn pick_racer_to_watch(session: &mut Session, app: &App) {
    let Some(field) = &session.field else { return };
    if field.own().is_some_and(|own| is_worth_watching(own.lane())) {
        session.watched = None;
    } else if session.view.phase == Phase::Racing
        && !session
            .watched
            .and_then(|seat| field.racer(seat))
            .is_some_and(|racer| is_worth_watching(racer.lane()))
        && let Some(&leader) = runners(field).first()
    {
        session.watched = Some(leader);
        app.cut();
    }
}

fn finish_ms(racer: &Replica) -> Option<f64> {
    let ticks = f64::from(racer.lane().ticks_since_end()) + racer.permille as f64 / 1000.0;
    racer.lane().run().time_ms().map(|_| ticks * TICK_MS)
}

impl RoomScreen {
    /// Switches to the racer `step` places further back.
    pub(super) fn watch_next(self: &Rc<Self>, step: isize) {
        let mut session = self.session.borrow_mut();
        let runners = session.field.as_ref().map(runners).unwrap_or_default();
        if session.watched.is_some() && !runners.is_empty() {
            let index = runners
                .iter()
                .position(|&seat| Some(seat) == session.watched)
                .unwrap_or(0);
            session.watched =
                Some(runners[(index + runners.len()).saturating_add_signed(step) % runners.len()]);
            self.app.cut();
        }
    }

    pub(super) fn emote_of(&self, seat: SeatId) -> Option<u8> {
        self.emotes
            .borrow()
            .iter()
            .rfind(|emote| emote.0 == seat)
            .map(|emote| emote.1)
    }

    /// Returns false if there is no race to show.
    pub(super) fn show_scene(&self, now_ms: f64) -> bool {
        let events = std::mem::take(&mut self.session.borrow_mut().events);
        let session = self.session.borrow();
        let (Some(field), Some(racer)) = (&session.field, followed(&session)) else {
            return false;
        };
        let (seat, run) = (racer.lane().seat(), racer.lane().run());
        let member = session.view.member(seat);
        let rivals = self.rivals(&session, field, racer.lane());
        let scene = Scene {
            before: racer.before,
            fraction: racer.permille as f32 / 1000.0,
            nudge: racer.nudge,
            look: member.map_or(0, |member| member.look),
            name: member
                .filter(|_| session.seat != Some(seat))
                .map_or("", |member| &member.name),
            emote: self.emote_of(seat),
            finish_ms: finish_ms(racer),
            rivals: &rivals,
            ..Scene::new(run, now_ms)
        };
        if session.view.phase == Phase::Racing && field.since_go >= 0 {
            play::present(self.app, scene, &events);
        } else {
            if field.info.format == Format::WarmUp {
                self.app.audio.play_music(Music::Lobby);
            }
            self.app.audio.play_events(&events);
            self.app.draw(scene, &events);
        }
        if let Some(hud) = &*self.hud.borrow() {
            hud.gauges.update(run);
        }
        true
    }

    fn rivals<'a>(
        &self,
        session: &'a Session,
        field: &'a Field,
        followed: &Lane,
    ) -> Vec<Rival<'a>> {
        let x = |lane: &Lane| lane.run().racer().body.x;
        let is_in_sight = |racer: &&Replica| {
            racer.lane().seat() != followed.seat() && (x(racer.lane()) - x(followed)).abs() < SIGHT
        };
        let rival = |racer: &'a Replica| {
            let seat = racer.lane().seat();
            let member = session
                .view
                .member(seat)
                .filter(|member| member.presence == Presence::Here)?;
            let (x, y) = racer.position();
            Some(Rival {
                x,
                y,
                look: member.look,
                name: &member.name,
                emote: self.emote_of(seat),
                bot: member.bot.is_some(),
                finish_ms: finish_ms(racer),
                ..Rival::new(racer.lane().run())
            })
        };
        field
            .racers()
            .filter(is_in_sight)
            .filter_map(rival)
            .collect()
    }
}
