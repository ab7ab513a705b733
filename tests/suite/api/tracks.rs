//! Tracks, wherever a level's id is taken.

use flagrush::limits::TRACK_BOARDS;
use flagrush_shared::{
    protocol::api::{LevelText, PlayerBests, PublishedLevel, Saved, StoredRun},
    track::{Grade, TrackId},
};
use flagrush_tests::server::{
    Server,
    courses::{flat, played_keys, today},
};
use serde_json::json;

use super::{names, stored_runs};

const fn easy(seed: u32) -> TrackId {
    TrackId {
        grade: Grade::Easy,
        seed,
    }
}

async fn finish(server: &Server, track: TrackId) -> String {
    let (api, keys) = (server.api().player(1), played_keys(&track.entry(), 1));
    let saved: Saved = api
        .post_run(&track.to_string(), "Ada", &keys.to_string())
        .await
        .json();
    saved.run.expect("a best")
}

#[tokio::test]
async fn a_track_has_a_file_a_board_and_replays() {
    let (server, entry) = (Server::start(), easy(7).entry());
    let api = server.api().player(1);
    let file: LevelText = api.get("api/levels/track-easy-7").await.json();
    assert_eq!(file.text, entry.level.to_text());
    assert_eq!(file.keys, entry.route.as_ref().map(ToString::to_string));
    assert_eq!(api.board("track-easy-7").await.total, 0);

    let run = finish(&server, easy(7)).await;
    assert_eq!(names(&api.board("track-easy-7").await), ["Ada"]);
    let stored: StoredRun = api.get(&format!("api/runs/{run}")).await.json();
    assert_eq!((stored.level, stored.texts), (entry.id, vec![file.text]));
    let bests: PlayerBests = api.get("api/player/bests").await.json();
    assert_eq!(bests.bests[0].run, run);

    for id in ["track-easy-07", "track-easy-4294967296", "track-wild-7"] {
        for route in ["levels", "boards"] {
            let answer = api.get(&format!("api/{route}/{id}")).await;
            answer.assert_refused(404, "no such level");
        }
    }
}

#[tokio::test]
async fn an_added_level_keeps_an_id_that_is_a_tracks() {
    let server = Server::builder()
        .level("track-easy-7", flat("Mine", 20))
        .start();
    let api = server.api().player(1);
    let file: LevelText = api.get("api/levels/track-easy-7").await.json();
    assert!(file.text.contains("Mine"));
    api.post_run("track-easy-7", "Ada", "200 R")
        .await
        .assert_ok();
}

#[tokio::test]
async fn a_tracks_route_is_refused_even_by_way_of_a_published_copy() {
    let (entry, server) = (TrackId::of_day(today().await).entry(), Server::start());
    let (api, route) = (server.api().player(1), entry.route.unwrap().to_string());
    let copy = json!({ "text": entry.level.to_text(), "keys": route, "name": "Ada" });
    let copy: PublishedLevel = api.post("api/levels", copy).await.json();
    for id in [&entry.id, &copy.id] {
        api.post_run(id, "Ada", &route)
            .await
            .assert_refused(409, "route");
    }
}

#[tokio::test]
async fn the_stalest_board_gives_way_but_never_that_of_a_days_track() {
    let (daily, server) = (TrackId::of_day(today().await), Server::start());
    finish(&server, daily).await;
    let stalest = finish(&server, easy(1)).await;
    finish(&server, easy(2)).await;
    let fill = sqlx::query(
        "WITH RECURSIVE numbers (n) AS (SELECT 3 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)
         INSERT INTO tracks SELECT n, n, 0, 100 + n FROM numbers",
    );
    fill.bind(TRACK_BOARDS)
        .execute(&mut server.sql().await)
        .await
        .unwrap();
    finish(&server, easy(3)).await;

    let api = server.api();
    for (track, rows) in [(daily, 1), (easy(1), 0), (easy(2), 1), (easy(3), 1)] {
        assert_eq!(api.board(&track.to_string()).await.total, rows, "{track}");
    }
    assert_eq!(api.get(&format!("api/runs/{stalest}")).await.status, 404);
    assert_eq!(stored_runs(&server).await, 3);
    let left = sqlx::query_as(
        "SELECT (SELECT count(*) FROM boards), (SELECT count(*) FROM bands),
                (SELECT count(*) FROM courses WHERE name LIKE 'track-%')",
    );
    let left: (u32, u32, u32) = left.fetch_one(&mut server.sql().await).await.unwrap();
    assert_eq!(left, (3, 3, 3));
}
