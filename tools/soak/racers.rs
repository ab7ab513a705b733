//! Rooms of eight. In three of four everyone behaves; in the fourth nobody does.

use std::{sync::Arc, time::Duration};

use flagrush_shared::protocol::{
    ClientMessage, CourseChoice, Intent, MAX_MESSAGE_BYTES, Phase, RoomCode,
};
use flagrush_tests::racer::{Masher, Racer, connect};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tokio::{
    task::JoinSet,
    time::{Instant, sleep},
};

use crate::crowd::{Crowd, LEVEL};

const ROOM_SIZE: u32 = 8;
/// A rowdy room moves to a new code this often, so that rooms keep opening and closing.
const ROWDY_ROOM_SECONDS: u64 = 120;
const ROWDY_LEVELS: [&str; 3] = ["1-1", "2-1", "3-1"];

pub fn spawn(players: &mut JoinSet<()>, crowd: &Arc<Crowd>, racers: u32) {
    for seat in 0..racers {
        let (crowd, room) = (crowd.clone(), u64::from(seat / ROOM_SIZE));
        players.spawn(async move {
            sleep(Duration::from_millis(2) * seat).await;
            if room % 4 == 3 {
                misbehave(&crowd, room, seat).await
            } else {
                behave(&crowd, room, seat).await
            }
        });
    }
}

/// Plays for about a second, and is ready for whatever race comes next.
async fn take_part(racer: &mut Racer, masher: &mut Masher, level: &str) {
    for _ in 0..4 {
        masher.play(racer).await;
    }
    let session = &racer.session;
    let choice = CourseChoice::Level(level.to_owned());
    let is_chosen = matches!(&session.view.rounds[..], [round] if round.choice == choice);
    if session.view.phase == Phase::Racing {
        return;
    }
    if !is_chosen && session.is_host() {
        racer
            .send(ClientMessage::Choose {
                choices: vec![choice],
                time_attack: false,
            })
            .await;
    } else if is_chosen && session.me().is_some_and(|me| !me.ready) {
        racer.send(ClientMessage::Ready(true)).await;
    }
}

async fn behave(crowd: &Crowd, room: u64, player: u32) {
    let mut masher = Masher::new(player.into());
    // Only a killed server ends the inner loop.
    loop {
        let mut racer = Racer::new(
            crowd.port,
            RoomCode::from_random(room),
            Intent::Return,
            player,
        );
        let mut upsets = 0;
        while racer.session.refusal.is_none() {
            racer.follows_rivals = false;
            take_part(&mut racer, &mut masher, LEVEL).await;
            let mut tally = crowd.tally();
            for time_ms in racer.finishes.drain(..) {
                tally.calm_finishes += 1;
                let best = tally.live_bests.entry(player).or_insert(time_ms);
                *best = time_ms.min(*best);
            }
            let now = racer.session.corrections + racer.sockets_opened.saturating_sub(1);
            tally.calm_upsets += now - std::mem::replace(&mut upsets, now);
        }
        crowd.tally().calm_upsets += 1;
    }
}

async fn misbehave(crowd: &Crowd, room: u64, mut player: u32) {
    let mut random = Pcg32::seed_from_u64(player.into());
    let mut masher = Masher::new(player.into());
    let level = ROWDY_LEVELS[room as usize % ROWDY_LEVELS.len()];
    loop {
        let move_count = (crowd.began.elapsed().as_secs() + room) / ROWDY_ROOM_SECONDS;
        let code = RoomCode::from_random(room + 1000 * (move_count + 1));
        let mut racer = Racer::new(crowd.port, code, Intent::Return, player);
        racer.follows_rivals = false;
        for _ in 0..random.random_range(1..4) {
            let until = Instant::now() + Duration::from_secs(random.random_range(3..25));
            while Instant::now() < until {
                take_part(&mut racer, &mut masher, level).await;
            }
            commit_misdeed(crowd, &mut racer, code, &mut random).await;
            crowd.tally().misdeeds += 1;
        }
        // It vanishes without a word, and half of the time for good.
        if random.random() {
            player = crowd.new_player();
        }
    }
}

async fn commit_misdeed(crowd: &Crowd, racer: &mut Racer, code: RoomCode, random: &mut Pcg32) {
    match random.random_range(0..6) {
        0 => racer.lose_socket(None),
        // Neither reads nor writes, for up to longer than the room waits.
        1 => sleep(Duration::from_secs(random.random_range(1..45))).await,
        2 => {
            let junk = (0..random.random_range(0..64))
                .map(|_| random.random())
                .collect();
            racer.send_bytes(junk).await;
        }
        3 => racer.send_bytes(vec![0; 4 * MAX_MESSAGE_BYTES]).await,
        4 => {
            for _ in 0..500 {
                racer.send(ClientMessage::Ready(random.random())).await;
            }
        }
        _ => {
            let silent = connect(crowd.port, code).await;
            tokio::spawn(async move {
                sleep(Duration::from_secs(30)).await;
                drop(silent);
            });
        }
    }
}
