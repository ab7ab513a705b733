//! The HTTP interface.

mod boards;
mod copies;
mod durability;
mod examples;
mod level_list;
mod levels;
mod live;
mod migrations;
mod pending;
mod players;
mod runs;
mod sharing;
mod tracks;
mod versions;

use flagrush_shared::protocol::api::{Board, Saved};
use flagrush_tests::server::{Api, Server, courses::flat, eventually};

/// A server with the level `dash`.
fn dash_server() -> Server {
    Server::builder().level("dash", flat("Dash", 20)).start()
}

/// Posts a run on `dash` that has to be accepted.
async fn dash(api: &Api, name: &str, keys: &str) -> Saved {
    api.post_run("dash", name, keys).await.json()
}

fn names(board: &Board) -> Vec<&str> {
    board
        .entries
        .iter()
        .map(|entry| entry.name.as_str())
        .collect()
}

async fn stored_runs(server: &Server) -> u32 {
    let count = sqlx::query_scalar("SELECT count(*) FROM runs");
    count.fetch_one(&mut server.sql().await).await.unwrap()
}

/// Holds the database's write lock until [`unlock`].
async fn lock(server: &Server) -> sqlx::SqliteConnection {
    let mut lock = server.sql().await;
    sqlx::query("BEGIN EXCLUSIVE")
        .execute(&mut lock)
        .await
        .unwrap();
    lock
}

async fn unlock(mut lock: sqlx::SqliteConnection) {
    sqlx::query("COMMIT").execute(&mut lock).await.unwrap();
}

/// Waits until `metrics` has this line, or one that starts so.
async fn await_metric(api: &Api, line: &str) {
    eventually(line, async || {
        let metrics = api.get("metrics").await.text();
        metrics.lines().any(|found| found.starts_with(line))
    })
    .await;
}
