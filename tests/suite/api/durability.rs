//! "Saved" means on disk, and what is not yet saved waits for the database.

use std::fs;

use flagrush_shared::protocol::api::Saved;
use flagrush_tests::server::{
    Server,
    courses::{busy_keys, flat, plain_keys},
};
use futures_util::future::join_all;
use reqwest::Method;
use serde_json::json;
use tokio::sync::mpsc;

use super::{await_metric, dash, dash_server, eventually, lock, stored_runs, unlock};

#[tokio::test(flavor = "multi_thread")]
async fn kill_9_loses_no_run_that_was_called_saved() {
    let mut server = dash_server();
    let mut saved = Vec::new();
    for round in 0..3 {
        let (answers, mut answered) = mpsc::unbounded_channel();
        for sender in 0..4 {
            let (api, answers) = (server.api(), answers.clone());
            tokio::spawn(async move {
                for player in (round * 100_000 + sender..).step_by(4) {
                    let run =
                        json!({"level": "dash", "name": "Ada", "keys": plain_keys(player % 50)});
                    let reply = api
                        .player(player)
                        .try_send(Method::POST, "api/runs", run.to_string().into())
                        .await;
                    let Ok(reply) = reply else { break };
                    answers.send(reply.json::<Saved>().run.unwrap()).unwrap();
                }
            });
        }
        drop(answers);
        let enough = saved.len() + 25;
        while let Some(run) = answered.recv().await {
            saved.push(run);
            if saved.len() == enough {
                server.kill();
            }
        }
        server.restart();
    }
    let api = server.api();
    for run in &saved {
        api.get(&format!("api/runs/{run}")).await.assert_ok();
    }
    assert_eq!(api.board("dash").await.total, stored_runs(&server).await);
}

#[tokio::test]
async fn runs_wait_out_a_locked_database_and_a_sigterm_and_land_once() {
    let mut server = dash_server();
    let api = server.api();
    let lock = lock(&server).await;

    // Each is sent twice, by a page that then goes away.
    let uploads = join_all(
        [1, 2, 3, 1, 2, 3]
            .map(async |player| dash(&api.player(player), "Ada", &busy_keys(player)).await),
    );
    tokio::select! {
        _ = uploads => panic!("called saved while the database was locked"),
        () = async {
            await_metric(&api, "flagrush_runs_pending 6").await;
            await_metric(&api, "flagrush_database_errors_total").await;
        } => {}
    }
    assert_eq!(api.board("dash").await.total, 0);

    let log = server.log_path();
    let stopping = tokio::task::spawn_blocking(move || (server.terminate(), server));
    eventually("the stop", async || {
        fs::read_to_string(&log).unwrap().contains("stopping")
    })
    .await;
    unlock(lock).await;
    let (status, server) = stopping.await.unwrap();
    assert!(status.success());
    assert_eq!(stored_runs(&server).await, 3);
}

/// Ada has a run on it, and the table `filler` takes all the room that is left.
async fn full_server() -> Server {
    let server = Server::builder()
        .level("dash", flat("Dash", 20))
        .args(&["--max-db-mib", "1"])
        .start();
    dash(&server.api().player(1), "Ada", &plain_keys(0)).await;
    let filler = sqlx::query("CREATE TABLE filler AS SELECT zeroblob(2000000)");
    filler.execute(&mut server.sql().await).await.unwrap();
    server
}

/// It needs new pages of the database.
fn long_run() -> String {
    "1 L\n1 -\n".repeat(3000) + "700 R"
}

#[tokio::test]
async fn a_run_waits_out_a_full_database() {
    let server = full_server().await;
    let (api, long_run) = (server.api().player(2), long_run());
    let (saved, ()) = tokio::join!(dash(&api, "Bob", &long_run), async {
        await_metric(&api, "flagrush_database_errors_total").await;
        assert_eq!(api.board("dash").await.total, 1);
        sqlx::query("DROP TABLE filler")
            .execute(&mut server.sql().await)
            .await
            .unwrap();
    });
    assert_eq!(saved.rank, Some(2));
    assert!(server.log().contains("full"));
    api.get("healthz").await.assert_ok();
}

#[tokio::test]
async fn a_run_that_needs_no_room_goes_past_one_that_waits() {
    let server = full_server().await;
    let (ada, bob) = (server.api().player(1), server.api().player(2));
    let long_run = long_run();
    tokio::select! {
        _ = bob.post_run("dash", "Bob", &long_run) => panic!("answered while the database was full"),
        () = async {
            await_metric(&ada, "flagrush_database_errors_total").await;
            assert_eq!(dash(&ada, "Ada", &plain_keys(9)).await.rank, Some(1));
            ada.get("healthz").await.assert_refused(503, "database is full");
        } => {}
    }
}

#[tokio::test]
async fn nothing_is_called_saved_once_the_file_has_gone() {
    let mut server = dash_server();
    let ada = server.api().player(1);
    dash(&ada, "Ada", &plain_keys(9)).await;
    let moved = server.database().with_file_name("moved.db");
    fs::rename(server.database(), &moved).unwrap();
    let level = json!({"text": flat("Mine", 30), "keys": "700 R"});
    for reply in [
        ada.post_run("dash", "Ada", &plain_keys(5)).await,
        ada.post("api/levels", level).await,
        ada.put("api/player", json!({"name": "Eve"})).await,
        ada.delete("api/player").await,
        ada.get("healthz").await,
    ] {
        reply.assert_refused(503, "moved or deleted");
    }

    fs::rename(&moved, server.database()).unwrap();
    ada.get("healthz").await.assert_ok();
    dash(&ada, "Ada", &plain_keys(5)).await;
    let board = ada.board("dash").await;

    // Another file under the same name is no better, and the moved one ends up whole.
    fs::rename(server.database(), &moved).unwrap();
    fs::write(server.database(), "").unwrap();
    (ada.post_run("dash", "Ada", &plain_keys(1)).await).assert_refused(503, "moved or deleted");
    server.terminate();
    let restored = Server::builder()
        .level("dash", flat("Dash", 20))
        .database(&moved)
        .start();
    assert_eq!(restored.api().player(1).board("dash").await, board);

    fs::remove_file(restored.database().with_extension("db-wal")).unwrap();
    (restored.api().get("healthz").await).assert_refused(503, "moved or deleted");
}

#[tokio::test]
async fn a_clean_stop_leaves_one_file() {
    let mut server = dash_server();
    dash(&server.api().player(1), "Ada", &plain_keys(0)).await;
    assert_eq!(server.api().board("dash").await.total, 1);
    assert!(server.terminate().success());
    assert!(!server.database().with_extension("db-wal").exists());
}

#[tokio::test]
async fn a_clean_stop_leaves_one_whole_file_even_while_another_program_has_it_open() {
    let mut server = dash_server();
    dash(&server.api().player(1), "Ada", &plain_keys(0)).await;
    let mut other = server.sql().await;
    sqlx::query("SELECT 1 FROM runs")
        .execute(&mut other)
        .await
        .unwrap();
    assert!(server.terminate().success());
    let copy = Server::builder().database(&server.database()).start();
    assert_eq!(stored_runs(&copy).await, 1);
}
