//! Which runs are kept, and for whom.

use flagrush::limits::{LINKED_RUNS_PER_PLAYER, SHARED_RUNS_PER_PLAYER};
use flagrush_shared::protocol::api::Saved;
use flagrush_tests::server::courses::plain_keys;
use serde_json::json;

use super::{dash, dash_server, stored_runs};

#[tokio::test]
async fn only_bests_and_shared_runs_are_kept() {
    let server = dash_server();
    let ada = server.api().player(1);
    let linked = dash(&ada, "Ada", &plain_keys(30)).await.run.unwrap();
    server
        .api()
        .post(&format!("api/runs/{linked}/share"), json!(null))
        .await
        .assert_ok();
    let beaten = dash(&ada, "Ada", &plain_keys(20)).await.run.unwrap();
    for wait in (10..20).rev() {
        assert!(dash(&ada, "Ada", &plain_keys(wait)).await.best);
    }
    let slower = dash(&ada, "Ada", &plain_keys(40)).await;
    assert_eq!(
        (slower.run, slower.best, slower.rank),
        (None, false, Some(1))
    );
    let shared = json!({"level": "dash", "name": "Ada", "keys": plain_keys(50), "share": true});
    let shared: Saved = ada.post("api/runs", shared).await.json();

    for kept in [linked, shared.run.unwrap()] {
        ada.get(&format!("api/runs/{kept}")).await.assert_ok();
    }
    ada.get(&format!("api/runs/{beaten}"))
        .await
        .assert_refused(404, "beaten");
    assert_eq!(stored_runs(&server).await, 3);
    assert_eq!(ada.board("dash").await.total, 1);
}

#[tokio::test]
async fn a_player_shares_a_limited_number_of_runs() {
    let mut server = dash_server();
    let limit = SHARED_RUNS_PER_PLAYER;
    let share =
        |wait| json!({"level": "dash", "name": "Ada", "keys": plain_keys(wait), "share": true});
    for wait in 0..limit {
        server
            .api()
            .player(1)
            .post("api/runs", share(wait))
            .await
            .assert_ok();
    }
    // A restart forgets the player's rate.
    server.restart();
    let ada = server.api().player(1);
    ada.post("api/runs", share(limit))
        .await
        .assert_refused(409, "lasting link");
    ada.post("api/runs", share(0)).await.assert_ok();

    // Her best on another board can still be shared, though not by her.
    let best: Saved = ada.post_run("daily-20000", "Ada", "5000 -").await.json();
    let path = format!("api/runs/{}/share", best.run.unwrap());
    (ada.post(&path, json!(null)).await).assert_refused(409, "lasting link");
    server
        .api()
        .player(2)
        .post(&path, json!(null))
        .await
        .assert_ok();
}

#[tokio::test]
async fn others_cannot_use_up_a_players_links_and_only_their_latest_are_kept() {
    let mut server = dash_server();
    let mut runs = Vec::new();
    for wait in (0..=LINKED_RUNS_PER_PLAYER).rev() {
        if wait == LINKED_RUNS_PER_PLAYER / 2 {
            // A restart forgets the player's rate.
            server.restart();
        }
        let run = dash(&server.api().player(1), "Ada", &plain_keys(wait))
            .await
            .run
            .unwrap();
        let path = format!("api/runs/{run}");
        server
            .api()
            .player(2)
            .post(&format!("{path}/share"), json!(null))
            .await
            .assert_ok();
        runs.push(path);
    }
    let ada = server.api().player(1);
    assert_eq!(ada.get(&runs[0]).await.status, 404);
    ada.get(&runs[1]).await.assert_ok();
    assert_eq!(stored_runs(&server).await, LINKED_RUNS_PER_PLAYER);
    let own = json!({"level": "dash", "keys": plain_keys(500), "share": true});
    assert!(
        ada.post("api/runs", own)
            .await
            .json::<Saved>()
            .run
            .is_some()
    );
}
