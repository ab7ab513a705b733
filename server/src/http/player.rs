//! `api/player`.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use flagrush_shared::{
    board::BoardName,
    protocol::api::{Player, PlayerBests},
};

use super::{
    body::Text,
    extract::{Caller, no_secret},
    state::HttpState,
};
use crate::{
    clock,
    error::{Error, Result},
    limits,
    player::{Name, PlayerKey},
};

pub async fn get(
    State(app): State<Arc<HttpState>>,
    player: Option<PlayerKey>,
) -> Result<Json<Player>> {
    let player = player.ok_or_else(no_secret)?;
    match app.store.player_name(player).await? {
        Some(name) => Ok(Json(Player { name })),
        None => Err(
            Error::not_found("this server has no player with that recovery code")
                .with_player_deleted(app.store.was_deleted(player).await?),
        ),
    }
}

/// Leaves out boards of a course's earlier versions.
pub async fn bests(
    State(app): State<Arc<HttpState>>,
    player: Option<PlayerKey>,
) -> Result<Json<PlayerBests>> {
    let player = player.ok_or_else(no_secret)?;
    let mut bests = Vec::new();
    for best in app.store.player_bests(player, limits::LISTED_BESTS).await? {
        match app
            .library
            .version(&BoardName::parse(&best.board, clock::today()))
            .await
        {
            Ok(today) if today == best.version => bests.push(best),
            Err(error) if error.status != StatusCode::NOT_FOUND => return Err(error),
            _ => {}
        }
    }
    Ok(Json(PlayerBests { bests }))
}

pub async fn post(
    State(app): State<Arc<HttpState>>,
    Caller(player): Caller,
    body: Text,
) -> Result<Json<Player>> {
    let name = Name::parse(&body.json::<Player>()?.name)?;
    let name = app.store.create_player(player, &name).await?;
    Ok(Json(Player { name }))
}

pub async fn put(
    State(app): State<Arc<HttpState>>,
    Caller(player): Caller,
    body: Text,
) -> Result<Json<Player>> {
    let name = Name::parse(&body.json::<Player>()?.name)?;
    app.store.rename_player(player, &name).await?;
    Ok(Json(Player {
        name: name.as_str().to_owned(),
    }))
}

pub async fn delete(
    State(app): State<Arc<HttpState>>,
    Caller(player): Caller,
) -> Result<StatusCode> {
    app.store.delete_player(player).await?;
    Ok(StatusCode::NO_CONTENT)
}
