//! Runs outlive changes to their level and to the rules.

use flagrush_shared::{
    level::Level,
    protocol::api::{Saved, StoredRun},
};
use flagrush_tests::server::courses::{flat, plain_keys};
use serde_json::json;

use super::{dash, dash_server, names};

fn version(columns: usize) -> String {
    Level::parse(&flat("Dash", columns))
        .unwrap()
        .version
        .to_string()
}

#[tokio::test]
async fn a_changed_level_starts_a_new_board_and_keeps_the_old() {
    let mut server = dash_server();
    let old_run = dash(&server.api().player(1), "Ada", &plain_keys(5)).await;

    server.write_level("dash", flat("Renamed", 20));
    server.restart();
    assert_eq!(names(&server.api().board("dash").await), ["Ada"]);

    server.write_level("dash", flat("Longer", 30));
    server.restart();
    let api = server.api();
    let board = api.board("dash").await;
    assert_eq!(
        (board.total, board.versions),
        (0, vec![version(30), version(20)])
    );

    let played_offline = format!("version: {}\n{}", version(20), plain_keys(0));
    assert!(dash(&api.player(2), "Bob", &played_offline).await.time_ms < old_run.time_ms);
    assert_eq!(
        names(&api.board(&format!("dash?version={}", version(20))).await),
        ["Bob", "Ada"]
    );
    let stored: StoredRun = api
        .get(&format!("api/runs/{}", old_run.run.unwrap()))
        .await
        .json();
    assert_eq!(
        Level::parse(&stored.texts[0]).unwrap().version.to_string(),
        version(20)
    );
}

#[tokio::test]
async fn a_run_that_cannot_be_replayed_is_kept_unranked_until_it_can() {
    let mut server = dash_server();
    let ada = server.api().player(1);
    let other_level = format!("version: {}\n{}", version(40), plain_keys(0));
    for keys in [&other_level, &format!("rules: 0\n{}", plain_keys(0))] {
        let saved = dash(&ada, "Ada", keys).await;
        assert_eq!((saved.rank, saved.time_ms), (None, 0));
        let stored: StoredRun = ada
            .get(&format!("api/runs/{}", saved.run.unwrap()))
            .await
            .json();
        assert!(stored.keys.ends_with("700 R\n"));
    }
    assert_eq!(ada.board("dash").await.total, 0);

    let limit = flagrush::limits::UNRANKED_RUNS_PER_PLAYER;
    for rules in 2..limit {
        dash(&ada, "Ada", &format!("rules: {}\n1 R", 100 + rules)).await;
    }
    ada.post_run("dash", "Ada", "rules: 99\n1 R")
        .await
        .assert_refused(409, "at most");

    server.write_level("dash", flat("Dash", 40));
    server.restart();
    let saved: Saved = dash(&server.api().player(1), "Ada", &other_level).await;
    assert_eq!(saved.rank, Some(1));
}

#[tokio::test]
async fn keys_for_one_level_do_not_land_on_another() {
    let server = dash_server();
    let keys = format!("level: dash\nversion: {}\n{}", version(20), plain_keys(0));
    server
        .api()
        .player(1)
        .post_run("1-1", "Ada", &keys)
        .await
        .assert_refused(422, "another level");
}

#[tokio::test]
async fn the_spec_may_be_given_in_fields_beside_the_keys() {
    let server = dash_server();
    let post = async |mut run: serde_json::Value| {
        (run["name"], run["keys"]) = ("Ada".into(), "5000 R".into());
        server.api().player(1).post("api/runs", run).await
    };
    for (run, rank) in [
        (json!({"level": "dash", "version": version(21)}), None),
        (json!({"level": "dash", "rules": 999}), None),
        (
            json!({"level": "dash", "mode": "race", "version": version(20), "seed": null}),
            Some(1),
        ),
        (json!({"mode": "endless", "seed": 20_000}), Some(1)),
    ] {
        assert_eq!(post(run).await.json::<Saved>().rank, rank);
    }
    assert_eq!(server.api().board("daily-20000").await.total, 1);
    post(json!({"level": "dash", "mode": "campaign"}))
        .await
        .assert_refused(422, "campaign");
    post(json!({"level": "dash", "version": "new"}))
        .await
        .assert_refused(422, "32 hex digits");
}
