//! Only real runs reach a board, and each only once.

use std::sync::Arc;

use flagrush_shared::{
    course::{Course, endless},
    keys::Tape,
    level::{Catalog, Level, Tile},
    protocol::api::{Saved, ServerInfo, StoredRun},
    run::{Recording, Run, Spec},
};
use flagrush_tests::server::{
    Server,
    courses::{busy_keys, flat, plain_keys},
};
use futures_util::{StreamExt, stream::FuturesUnordered};
use reqwest::Method;
use serde_json::json;

use super::{dash, dash_server, names, stored_runs};

#[tokio::test]
async fn the_server_stores_its_own_result_and_the_keys_up_to_the_finish() {
    let server = dash_server();
    let level = Arc::new(Level::parse(&flat("Dash", 20)).unwrap());
    let run = Run::replay(Course::Level(level), &Tape::parse(&busy_keys(3)).unwrap());

    let claim =
        json!({"level": "dash", "name": "Ada", "keys": busy_keys(3), "time_ms": 1, "live": true});
    let saved: Saved = server.api().player(1).post("api/runs", claim).await.json();
    assert_eq!(
        (Some(saved.time_ms), saved.best, saved.rank),
        (run.time_ms(), true, Some(1))
    );

    let path = format!("api/runs/{}", saved.run.unwrap());
    let stored: StoredRun = server.api().get(&path).await.json();
    assert!(!stored.live);
    assert_eq!(
        Recording::parse(&stored.keys).unwrap().tape.ticks(),
        run.tick()
    );
    assert_eq!(Level::parse(&stored.texts[0]).unwrap().name, "Dash");
    let download = server.api().get(&format!("{path}/keys")).await;
    assert!(
        download
            .header("content-disposition")
            .starts_with("attachment")
    );
    assert_eq!(download.text(), format!("player: Ada\n{}", stored.keys));
}

#[tokio::test]
async fn made_up_scores_add_no_row() {
    let server = dash_server();
    let ada = server.api().player(1);
    let bare_time = json!({"level": "dash", "name": "Ada", "time_ms": 1});
    ada.post("api/runs", bare_time)
        .await
        .assert_refused(400, "keys");
    for (keys, words) in [
        ("", "do not reach the flagpole"),
        ("30 R", "do not reach the flagpole"),
        ("7300 -\n700 R", "do not reach the flagpole"),
        ("700 X", "line 1: unknown key"),
        ("99999999999 R", "may last up to"),
        (&"1 R\n".repeat(140_000), "may be up to 512 KiB"),
        ("mode: campaign\n700 R", "first level"),
        ("mode: endless\nseed: 4000000000\n700 -", "only the daily"),
    ] {
        ada.post_run("dash", "Ada", keys)
            .await
            .assert_refused(422, words);
    }
    ada.post_run("nowhere", "Ada", "700 R")
        .await
        .assert_refused(404, "no such level");
    ada.send(Method::POST, "api/runs", b"\xff\x00{")
        .await
        .assert_refused(400, "JSON");
    server
        .api()
        .post_run("dash", "Ada", "700 R")
        .await
        .assert_refused(401, "Bearer");
    let short_secret = server.api().with("authorization", "Bearer 1234");
    short_secret
        .post_run("dash", "Ada", "700 R")
        .await
        .assert_refused(401, "32 hex digits");
    assert_eq!(stored_runs(&server).await, 0);
}

#[tokio::test]
async fn a_run_lands_once_however_it_is_sent() {
    let server = dash_server();
    let ada = server.api().player(1);
    let keys = busy_keys(0);
    let spellings = [
        keys.clone(),
        keys.replace('\n', "\r\n"),
        keys.replace("3 R\n", "1 R\n2 r\n"),
        keys + "50 L\n",
    ];
    let answers =
        futures_util::future::join_all(spellings.iter().map(|keys| dash(&ada, "Ada", keys))).await;
    assert!(
        answers
            .iter()
            .all(|answer| *answer == answers[0] && answer.best)
    );
    assert_eq!(stored_runs(&server).await, 1);
}

#[tokio::test]
async fn keys_headed_for_another_level_are_refused_unless_it_plays_the_same() {
    let server = dash_server();
    let ada = server.api().player(1);
    (ada.post_run("dash", "Ada", "level: 1-1\n700 R").await)
        .assert_refused(422, "another level than dash");
    let version = ada.board("dash").await.version;
    dash(
        &ada,
        "Ada",
        &format!("level: my-copy\nversion: {version}\n700 R"),
    )
    .await;
}

#[tokio::test]
async fn a_flood_of_the_longest_runs_is_turned_away_and_the_usual_run_is_not() {
    // Twenty minutes of hopping at the start, while a crowd is kept awake behind a wall.
    let crowd = format!(".S={}=", Tile::Walker.glyph().to_string().repeat(20));
    let slow = flat("Slow", 60).replace(&format!(".S{}", ".".repeat(crowd.len() - 2)), &crowd);
    let server = Server::builder()
        .level("dash", flat("Dash", 20))
        .level("slow", format!("time: 3000\n{slow}"))
        .start();
    let api = server.api();
    let mut flood: FuturesUnordered<_> = (100..300)
        .map(async |player| api.player(player).post_run("slow", "Eve", "216000 J").await)
        .collect();
    while flood.next().await.expect("some are turned away").status != 503 {}
    assert!(dash(&api.player(1), "Ada", &plain_keys(0)).await.best);
}

#[tokio::test]
async fn a_campaign_is_scored_by_replaying_all_of_it() {
    let server = Server::start();
    let catalog = Catalog::built_in();
    let world = Course::World(catalog.world(1).map(|entry| entry.level.clone()).collect());
    let victory = flagrush_shared::search::solve(&Run::new(world.clone())).unwrap();
    let score = Run::replay(world.clone(), &victory).score();
    let keys = Recording {
        spec: Spec::of("1-1", &world),
        tape: victory,
    }
    .to_string();

    let (ada, bob) = (server.api().player(1), server.api().player(2));
    let game_over: Saved = bob.post_run("world-1", "Bob", "100000 -").await.json();
    let won: Saved = ada
        .post("api/runs", json!({"name": "Ada", "keys": keys}))
        .await
        .json();
    assert_eq!((game_over.score, won.score), (0, score));
    assert_eq!(names(&ada.board("world-1").await), ["Ada", "Bob"]);
    let stored: StoredRun = ada
        .get(&format!("api/runs/{}", won.run.unwrap()))
        .await
        .json();
    assert_eq!(stored.texts.len(), world.levels().len());

    bob.post_run("world-1", "Bob", "100 R")
        .await
        .assert_refused(422, "before the run is over");
    bob.post_run("1-2", "Bob", "mode: campaign\n100000 -")
        .await
        .assert_refused(422, "first level");
}

#[tokio::test]
async fn a_daily_run_counts_for_the_day_of_its_course() {
    let server = Server::start();
    let ada = server.api().player(1);
    let on_day =
        |day: u32| json!({"name": "Ada", "keys": format!("mode: endless\nseed: {day}\n5000 -")});
    let saved: Saved = ada.post("api/runs", on_day(20_000)).await.json();
    assert!(saved.score > 0);
    for board in ["daily-20000", "daily-2024-10-04"] {
        assert_eq!(ada.board(board).await.entries[0].score, saved.score);
    }
    assert_eq!(ada.board("daily").await.total, 0);

    let today = endless::daily_seed(std::time::UNIX_EPOCH.elapsed().unwrap().as_secs());
    ada.post("api/runs", on_day(today + 2))
        .await
        .assert_refused(422, "has not begun");
}

#[tokio::test]
async fn the_server_tells_its_time() {
    let server = Server::start();
    let now = || std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let before = now();
    let info: ServerInfo = server.api().get("api/server").await.json();
    assert!((before..=now()).contains(&info.now_seconds));
}
