//! `api/levels`.

use std::sync::Arc;

use axum::{Extension, Json, extract::State, http::StatusCode};
use flagrush_shared::protocol::api::{LevelList, LevelText, NewLevel, PublishedLevel};

use super::{
    body::Text,
    extract::{Caller, Id},
    state::HttpState,
};
use crate::{
    error::{Error, Result},
    player::PlayerKey,
    records::Sender,
    store::Paging,
    visitor::Visitor,
};

pub async fn list(
    State(app): State<Arc<HttpState>>,
    paging: Paging,
    caller: Option<PlayerKey>,
) -> Result<Json<LevelList>> {
    Ok(Json(app.store.published_levels(paging, caller).await?))
}

pub async fn get(State(app): State<Arc<HttpState>>, Id(id): Id) -> Result<Json<LevelText>> {
    app.library.text(&id).await.map(Json)
}

pub async fn about(
    State(app): State<Arc<HttpState>>,
    Id(id): Id,
    caller: Option<PlayerKey>,
) -> Result<Json<PublishedLevel>> {
    Ok(Json(app.store.about_level(&id, caller).await?))
}

/// Takes a [`NewLevel`], or a level file as it is.
pub async fn post(
    State(app): State<Arc<HttpState>>,
    Extension(visitor): Extension<Visitor>,
    Caller(player): Caller,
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
    let sender = Sender {
        player,
        address: Some(visitor.address),
    };
    let mut level = app.records.publish(sender, request).await?;
    level.warnings.extend(body.warning.map(str::to_owned));
    Ok(Json(level))
}

pub async fn delete(
    State(app): State<Arc<HttpState>>,
    Id(id): Id,
    Caller(player): Caller,
) -> Result<StatusCode> {
    app.store.delete_level(&id, player).await?;
    Ok(StatusCode::NO_CONTENT)
}
