//! `api/player`.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use flagrush_shared::protocol::api::Player;

use super::{
    App,
    body::Text,
    extract::{Actor, no_secret},
};
use crate::{
    error::{Error, Result},
    player::{Name, PlayerKey},
};

pub async fn get(State(app): State<Arc<App>>, player: Option<PlayerKey>) -> Result<Json<Player>> {
    let name = app.store.player_name(player.ok_or_else(no_secret)?).await?;
    let name =
        name.ok_or_else(|| Error::not_found("this server has no player with that recovery code"))?;
    Ok(Json(Player { name }))
}

pub async fn put(
    State(app): State<Arc<App>>,
    Actor(player): Actor,
    body: Text,
) -> Result<Json<Player>> {
    let name = Name::parse(&body.json::<Player>()?.name)?;
    app.store.rename_player(player, &name).await?;
    Ok(Json(Player {
        name: name.as_str().to_owned(),
    }))
}

pub async fn delete(State(app): State<Arc<App>>, Actor(player): Actor) -> Result<StatusCode> {
    app.store
        .delete_player(player)
        .await
        .map(|()| StatusCode::NO_CONTENT)
}
