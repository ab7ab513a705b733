//! Finishes in a room reach the board by themselves, with the live mark.

use std::time::Duration;

use flagrush_shared::{
    keys::Keys,
    protocol::{Phase, Pick, Request, RoomCode},
};
use flagrush_tests::{racer::Racer, server::courses::plain_keys};

use super::{await_metric, dash, dash_server, lock, names, stored_runs, unlock};

#[tokio::test]
async fn a_race_runs_on_while_the_database_is_locked_and_its_finish_lands_once() {
    finish_while_locked_for(Duration::ZERO).await;
}

#[tokio::test]
#[ignore = "long"]
async fn a_finish_outlasts_a_lock_of_ten_seconds() {
    finish_while_locked_for(Duration::from_secs(10)).await;
}

/// The lock lasts through the race, until a write has failed, and then for `longer`.
async fn finish_while_locked_for(longer: Duration) {
    let server = dash_server();
    let api = server.api();
    dash(&api.player(2), "Bob", &plain_keys(0)).await;
    let lock = lock(&server).await;

    let mut racer = Racer::enter(server.port(), RoomCode::from_random(1), 1).await;
    racer
        .ask(Request::Choose {
            picks: vec![Pick::Level("dash".to_owned())],
            time_attack: false,
        })
        .await;
    racer.ask(Request::Ready(true)).await;
    let mut hands = |run: &flagrush_shared::run::Run| {
        if run.tick() < 10 {
            Keys::NONE
        } else {
            Keys::RIGHT
        }
    };
    racer
        .play_until(&mut hands, |session| session.view.phase == Phase::Results)
        .await;
    await_metric(&api, "flagrush_database_errors_total").await;
    racer.play(longer, &mut hands).await;
    assert_eq!(racer.sockets_opened, 1);
    assert_eq!(names(&api.board("dash").await), ["Bob"]);

    unlock(lock).await;
    await_metric(&api, "flagrush_runs_pending 0").await;
    // The page sends the same run, to learn that it is saved.
    let saved = dash(&api.player(1), "Racer 1", &plain_keys(10)).await;
    assert_eq!(
        (saved.time_ms, saved.best, saved.rank),
        (racer.finishes[0], true, Some(2))
    );
    assert_eq!(stored_runs(&server).await, 2);

    // A faster upload takes the row on the whole board, and not on the live one.
    dash(&api.player(1), "Racer 1", &plain_keys(5)).await;
    assert!(
        api.board("dash")
            .await
            .entries
            .iter()
            .all(|entry| !entry.live)
    );
    let live = api.board("dash?live=true").await.entries;
    let live: Vec<_> = live
        .iter()
        .map(|entry| (entry.rank, entry.time_ms, entry.live))
        .collect();
    assert_eq!(live, [(1, saved.time_ms, true)]);
}
