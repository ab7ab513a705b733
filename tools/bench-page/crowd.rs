//! How long a frame takes in a full room.

use anyhow::Result;
use flagrush_shared::protocol::{ClientMessage, CourseChoice, RoomCode};
use flagrush_shared::room::limits::MAX_MEMBERS;
use flagrush_tests::browser::{Browser, Key};
use flagrush_tests::racer::{Masher, Racer};
use flagrush_tests::server::Server;
use tokio::task::JoinSet;

use crate::frames::{LONG_LEVEL_ID, TIMED_FRAMES};
use crate::report;

/// The page and all its rivals run and jump their way along the long level.
pub async fn measure(browser: &Browser, server: &Server) -> Result<()> {
    let (port, code) = (server.port(), RoomCode::from_random(1));
    let mut host = Racer::enter(port, code, 1).await;
    let choices = vec![CourseChoice::Level(LONG_LEVEL_ID.into())];
    host.send(ClientMessage::Choose {
        choices,
        time_attack: false,
    })
    .await;

    // They stop when this is dropped.
    let mut rivals = JoinSet::new();
    rivals.spawn(async move {
        host.wait_until(|session| session.view.members.len() == MAX_MEMBERS)
            .await;
        host.send(ClientMessage::Start).await;
        mash(host, 1).await;
    });
    for player in 2..MAX_MEMBERS as u32 {
        rivals.spawn(async move { mash(Racer::enter(port, code, player).await, player).await });
    }

    browser
        .goto(&server.url(&format!("#room/{}", code.as_str())))
        .await;
    browser
        .wait_for_state(&format!(
            "state.screen === 'race' && state.rivals.length === {}",
            MAX_MEMBERS - 1
        ))
        .await;
    browser.key_down(Key::Right).await;
    browser.key_down(Key::Up).await;
    browser.wait_for_state("state.tick > 30").await;
    let figures = browser
        .eval(&format!("stopwatch.watch({TIMED_FRAMES})"))
        .await;
    report(&format!("among {MAX_MEMBERS} racers"), figures);
    Ok(())
}

async fn mash(mut racer: Racer, seed: u32) {
    let mut masher = Masher::new(seed.into());
    loop {
        masher.play(&mut racer).await;
    }
}
