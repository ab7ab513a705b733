//! `api/levels`.

use std::sync::Arc;

use axum::{Extension, Json, extract::State, http::StatusCode};
use flagrush_shared::protocol::api::{LevelList, LevelText, NewLevel, PublishedLevel};

use super::{
    App,
    body::Text,
    extract::{Actor, Id},
};
use crate::{
    error::{Error, Result},
    player::PlayerKey,
    store::Paging,
    visitor::Visitor,
};

pub async fn list(
    State(app): State<Arc<App>>,
    paging: Paging,
    caller: Option<PlayerKey>,
) -> Result<Json<LevelList>> {
    app.store.published_levels(paging, caller).await.map(Json)
}

pub async fn get(State(app): State<Arc<App>>, Id(id): Id) -> Result<Json<LevelText>> {
    app.library.text(&id).await.map(Json)
}

pub async fn about(
    State(app): State<Arc<App>>,
    Id(id): Id,
    caller: Option<PlayerKey>,
) -> Result<Json<PublishedLevel>> {
    app.store.about_level(&id, caller).await.map(Json)
}

/// Takes a [`NewLevel`], or a level file as it is.
pub async fn post(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Actor(player): Actor,
    body: Text,
) -> Result<Json<PublishedLevel>> {
    if !app.publishing {
        return Err(Error::forbidden("the host has turned publishing off"));
    }
    app.rates.count_publication(visitor.address, player)?;
    let request = if body.text.trim_start().starts_with('{') {
        body.json()?
    } else {
        NewLevel {
            text: body.text,
            ..NewLevel::default()
        }
    };
    app.records.publish(player, request).await.map(Json)
}

pub async fn delete(
    State(app): State<Arc<App>>,
    Id(id): Id,
    Actor(player): Actor,
) -> Result<StatusCode> {
    app.store
        .delete_level(&id, player)
        .await
        .map(|()| StatusCode::NO_CONTENT)
}
