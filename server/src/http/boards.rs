//! `api/boards`.

use std::sync::Arc;

use axum::{Json, extract::State};
use flagrush_shared::{board::BoardName, protocol::api::Board, run::RULES_VERSION};
use serde::Deserialize;

use super::{
    extract::{Id, Options},
    state::HttpState,
};
use crate::{
    clock,
    error::{Error, Result},
    player::PlayerKey,
    store::{BoardPage, Paging},
};

#[derive(Deserialize)]
pub struct Filter {
    #[serde(default)]
    live: bool,
    version: Option<String>,
}

pub async fn get(
    State(app): State<Arc<HttpState>>,
    Id(name): Id,
    Options(filter): Options<Filter>,
    paging: Paging,
    caller: Option<PlayerKey>,
) -> Result<Json<Board>> {
    let today = (
        app.library
            .version(&BoardName::parse(&name, clock::today()))
            .await?,
        RULES_VERSION,
    );
    let mut boards = app.store.board_versions(&name).await?;
    boards.retain(|board| *board != today);
    boards.insert(0, today);
    let versions: Vec<_> = boards.iter().map(label).collect();

    let index = match filter.version {
        Some(asked) => versions.iter().position(|version| *version == asked),
        None => Some(0),
    };
    let index = index.ok_or_else(|| Error::not_found("that version of the course has no board"))?;
    let (version, rules) = &boards[index];
    let BoardPage {
        entries,
        around,
        total,
    } = app
        .store
        .board(version, *rules, filter.live, paging, caller)
        .await?;
    Ok(Json(Board {
        entries,
        around,
        total,
        version: versions[index].clone(),
        versions,
    }))
}

fn label((version, rules): &(String, u32)) -> String {
    if *rules == RULES_VERSION {
        version.clone()
    } else {
        format!("{version}-rules-{rules}")
    }
}
