//! Players who post runs and read boards.

use std::{sync::Arc, time::Duration};

use flagrush_shared::protocol::api::{Board, Saved};
use flagrush_tests::server::{Api, Reply, courses::plain_keys};
use reqwest::Method;
use serde_json::json;
use tokio::{task::JoinSet, time::sleep};

use crate::crowd::{Crowd, LEVEL};

const VISITORS: usize = 4;
const PAUSE: Duration = Duration::from_millis(200);

pub fn spawn(players: &mut JoinSet<()>, crowd: &Arc<Crowd>) {
    for _ in 0..VISITORS {
        players.spawn(visit(crowd.clone()));
    }
}

/// Each visit is a new player's, so that every run is a best and has to stay.
async fn visit(crowd: Arc<Crowd>) {
    loop {
        let player = crowd.new_player();
        let api = crowd.api.player(player);
        let run = json!({"level": LEVEL, "name": format!("Visitor {}", player % 500), "keys": plain_keys(player % 600)});
        let saved: Saved = insist(&crowd, &api, Method::POST, "api/runs", run.to_string())
            .await
            .json();
        crowd.tally().saved.extend(saved.run);

        let path = format!("api/boards/{LEVEL}?offset={}", player % saved.total);
        let board: Board = insist(&crowd, &api, Method::GET, &path, String::new())
            .await
            .json();
        assert!(
            board.around.iter().any(|entry| entry.you),
            "a saved run is not on its board"
        );
        crowd.tally().boards_read += 1;
        sleep(PAUSE).await;
    }
}

/// Sends until the server answers with a success, as the page does.
async fn insist(crowd: &Crowd, api: &Api, method: Method, path: &str, body: String) -> Reply {
    loop {
        match api
            .try_send(method.clone(), path, body.clone().into())
            .await
        {
            Ok(reply) if reply.status == 200 => return reply,
            _ => crowd.tally().failed_requests += 1,
        }
        sleep(PAUSE).await;
    }
}
