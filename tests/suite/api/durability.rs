//! "Saved" means on disk, and what is not yet saved waits for the database.

use std::{path::Path, time::Duration};

use flagrush_shared::protocol::api::{LevelList, Saved, StoredRun};
use flagrush_tests::server::{
    Server,
    courses::{busy_keys, flat, plain_keys},
};
use futures_util::future::join_all;
use reqwest::Method;
use serde_json::json;
use tokio::{sync::mpsc, time::sleep};

use super::{await_metric, dash, dash_server, lock, names, stored_runs, unlock};

#[tokio::test(flavor = "multi_thread")]
async fn kill_9_loses_no_run_that_was_called_saved() {
    let mut server = dash_server();
    let mut saved = Vec::new();
    for round in 0..3 {
        let (answers, mut answered) = mpsc::unbounded_channel();
        for lane in 0..4 {
            let (api, answers) = (server.api(), answers.clone());
            tokio::spawn(async move {
                for player in (round * 100_000 + lane..).step_by(4) {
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
    while !std::fs::read_to_string(&log).unwrap().contains("stopping") {
        sleep(Duration::from_millis(10)).await;
    }
    unlock(lock).await;
    let (status, server) = stopping.await.unwrap();
    assert!(status.success());
    assert_eq!(stored_runs(&server).await, 3);
}

#[tokio::test]
async fn a_run_waits_out_a_full_database() {
    let server = Server::builder()
        .level("dash", flat("Dash", 20))
        .args(&["--max-db-mib", "1"])
        .start();
    let api = server.api();
    let mut filler = server.sql().await;
    sqlx::query("CREATE TABLE filler AS SELECT zeroblob(2000000)")
        .execute(&mut filler)
        .await
        .unwrap();

    let long_run = "1 L\n1 -\n".repeat(3000) + "700 R";
    let ada = api.player(1);
    let (saved, ()) = tokio::join!(dash(&ada, "Ada", &long_run), async {
        await_metric(&api, "flagrush_database_errors_total").await;
        assert_eq!(api.board("dash").await.total, 0);
        sqlx::query("DROP TABLE filler")
            .execute(&mut filler)
            .await
            .unwrap();
    });
    assert_eq!(saved.rank, Some(1));
    assert!(server.log().contains("full"));
}

/// The sample stands for what hosts have stored, so it is never made again.
#[tokio::test]
async fn a_database_of_the_first_format_opens_whole() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("suite/api/format-1.sqlite");
    let server = Server::builder()
        .level("dash", flat("Dash", 20))
        .database(&sample)
        .start();
    let ada = server.api().player(1);

    let board = ada.board("dash").await;
    assert_eq!(names(&board), ["Ada", "山田"]);
    assert!(board.entries[0].you);
    assert_eq!(names(&ada.board("dash?live=true").await), ["山田"]);
    let stored: StoredRun = ada
        .get(&format!("api/runs/{}", board.entries[0].run))
        .await
        .json();
    let sent_again = dash(&ada, "Ada", &stored.keys).await;
    assert_eq!(
        (sent_again.run.as_ref(), sent_again.time_ms),
        (Some(&board.entries[0].run), stored.time_ms)
    );
    server
        .api()
        .player(9)
        .post_run("dash", "Eve", &stored.keys)
        .await
        .assert_refused(409, "copy");
    server
        .api()
        .player(3)
        .post_run("dash", "Cy", &busy_keys(0))
        .await
        .assert_refused(409, "removed");

    assert_eq!(
        names(
            &ada.board(&format!("dash?version={}", board.versions[1]))
                .await
        ),
        ["Ada"]
    );
    assert_eq!(names(&ada.board("daily-20000").await), ["山田"]);
    let level = ada
        .get("api/levels")
        .await
        .json::<LevelList>()
        .levels
        .remove(0);
    assert_eq!((&*level.name, level.yours), ("Sample", true));
    assert_eq!(names(&ada.board(&level.id).await), ["山田"]);
    assert_eq!(stored_runs(&server).await, 7);
}
