//! Draws the race on the canvas, from the point of view of the followed racer.

use flagrush_shared::level::TILE;
use flagrush_shared::prediction::{RaceState, Replica};
use flagrush_shared::protocol::{Format, Phase, Presence};

use crate::audio::Music;
use crate::draw::{Rival, Scene};
use crate::platform::clock::TICK_MS;
use crate::play::Presenter;
use crate::room::RoomClient;

/// Rivals further off than this are beyond the edge of the widest screen.
const SIGHT: i64 = 56 * TILE;

pub fn present(presenter: Presenter, room: &RoomClient, now_ms: f64) {
    let (Some(race), Some(racer)) = (room.race(), room.followed()) else {
        return;
    };
    let (session, seat) = (&room.session, racer.timeline().seat());
    let member = session.view.member(seat);
    let named = member.filter(|_| session.seat != Some(seat));
    let rivals = rivals(room, race, racer);
    let scene = Scene {
        before: racer.before,
        fraction: racer.permille as f32 / 1000.0,
        correction_offset: racer.correction_offset,
        look: member.map_or(0, |member| member.look),
        name: named.map_or("", |member| &member.name),
        emote: room.emote_of(seat),
        finish_ms: finish_ms(racer),
        rivals: &rivals,
        ..Scene::new(racer.timeline().run(), now_ms)
    };
    if session.view.phase == Phase::Racing && race.since_go >= 0 {
        return presenter.present(scene, racer.events());
    }
    if race.info.format == Format::WarmUp {
        presenter.audio.play_music(Music::Lobby);
    }
    presenter.audio.play_events(racer.events());
    presenter.display.draw(scene, racer.events());
}

fn rivals<'a>(room: &'a RoomClient, race: &'a RaceState, followed: &Replica) -> Vec<Rival<'a>> {
    let x = |racer: &Replica| racer.timeline().run().racer().body.x;
    let is_in_sight = |racer: &&Replica| {
        racer.timeline().seat() != followed.timeline().seat()
            && (x(racer) - x(followed)).abs() < SIGHT
    };
    let rival = |racer: &'a Replica| {
        let seat = racer.timeline().seat();
        let member = room.session.view.member(seat);
        let member = member.filter(|member| member.presence == Presence::Here)?;
        let (x, y) = racer.position();
        Some(Rival {
            x,
            y,
            look: member.look,
            name: &member.name,
            emote: room.emote_of(seat),
            bot: member.bot.is_some(),
            finish_ms: finish_ms(racer),
            ..Rival::new(racer.timeline().run())
        })
    };
    let in_sight = race.racers().filter(is_in_sight);
    in_sight.filter_map(rival).collect()
}

/// The time since the racer reached the flagpole.
fn finish_ms(racer: &Replica) -> Option<f64> {
    let ticks = f64::from(racer.timeline().ticks_since_end()) + racer.permille as f64 / 1000.0;
    racer.timeline().run().time_ms().map(|_| ticks * TICK_MS)
}
