//! Finishes in a room reach the board by themselves, with the live mark.

use std::time::Duration;

use flagrush_shared::{
    keys::{Keys, Tape},
    level::Catalog,
    protocol::{ClientMessage, CourseChoice, Phase, RoomCode},
    run::Run,
};
use flagrush_tests::{
    racer::Racer,
    server::{Server, courses::plain_keys},
};
use serde_json::json;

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
    let named = api
        .player(1)
        .post("api/player", json!({"name": "Ada"}))
        .await;
    named.assert_ok();
    let lock = lock(&server).await;

    let mut racer = Racer::enter(server.port(), RoomCode::from_random(1), 1).await;
    racer
        .send(ClientMessage::Choose {
            choices: vec![CourseChoice::Level("dash".to_owned())],
            time_attack: false,
        })
        .await;
    racer.send(ClientMessage::Ready(true)).await;
    let mut hands = |run: &Run| {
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
    assert_eq!(names(&api.board("dash").await), ["Bob", "Ada"]);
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

/// Races `keys` on a level, and waits until the server has refused the finish.
async fn finish_and_be_refused(server: &Server, level: &str, keys: &Tape) {
    let mut racer = Racer::enter(server.port(), RoomCode::from_random(1), 1).await;
    let choices = vec![CourseChoice::Level(level.to_owned())];
    racer
        .send(ClientMessage::Choose {
            choices,
            time_attack: false,
        })
        .await;
    racer.send(ClientMessage::Ready(true)).await;
    let mut hands = |run: &Run| keys.at(run.tick());
    racer
        .play_until(&mut hands, |session| session.view.phase == Phase::Results)
        .await;
    assert_eq!(racer.finishes.len(), 1);
    await_metric(&server.api(), r#"flagrush_runs_total{outcome="refused"} 1"#).await;
    assert_eq!(stored_runs(server).await, 0);
}

#[tokio::test]
async fn a_built_in_route_raced_in_a_room_is_not_stored_and_its_upload_is_told_why() {
    let server = Server::start();
    let route = Catalog::built_in()
        .get("1-1")
        .unwrap()
        .route
        .clone()
        .unwrap();
    let late = format!("1 -\n{route}");
    finish_and_be_refused(&server, "1-1", &Tape::parse(&late).unwrap()).await;
    let upload = server.api().player(1).post_run("1-1", "Eve", &late).await;
    upload.assert_refused(409, "copy of a built-in route");
}

#[tokio::test]
async fn a_finish_in_a_room_does_not_bring_back_a_deleted_player() {
    let server = dash_server();
    server
        .api()
        .player(1)
        .delete("api/player")
        .await
        .assert_ok();
    finish_and_be_refused(&server, "dash", &Tape::parse("700 R").unwrap()).await;
    assert_eq!(server.api().player(1).get("api/player").await.status, 404);
}
