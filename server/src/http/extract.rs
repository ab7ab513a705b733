//! Reads a request's path, query and secret, refusing in this server's own words.

use std::sync::Arc;

use axum::{
    extract::{FromRequestParts, OptionalFromRequestParts, Path, Query},
    http::{StatusCode, header::AUTHORIZATION, request::Parts},
};
use flagrush_shared::protocol::api::PLAYER_HEADER;
use serde::{Deserialize, de::DeserializeOwned};

use super::state::HttpState;
use crate::{
    error::{Error, Result},
    limits,
    player::PlayerKey,
    store::Paging,
};

const DEFAULT_PAGE_ROWS: u32 = 50;

impl OptionalFromRequestParts<Arc<HttpState>> for PlayerKey {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<HttpState>) -> Result<Option<Self>> {
        if let Some(secret) = parts.headers.get(PLAYER_HEADER) {
            return Ok(Some(PlayerKey::from_secret(
                secret.to_str().unwrap_or_default(),
            )?));
        }
        let header = parts
            .headers
            .get(AUTHORIZATION)
            .and_then(|header| header.to_str().ok());
        // Any other scheme is meant for a proxy in front.
        let bearer = header
            .and_then(|header| header.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        Ok(bearer
            .map(|(_, secret)| PlayerKey::from_secret(secret))
            .transpose()?)
    }
}

/// A player who asks for a change, counted against their rate.
pub struct Caller(pub PlayerKey);

impl FromRequestParts<Arc<HttpState>> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<HttpState>) -> Result<Self> {
        let player = Option::<PlayerKey>::from_request_parts(parts, app)
            .await?
            .ok_or_else(no_secret)?;
        app.rates.count_change(player)?;
        Ok(Self(player))
    }
}

pub fn no_secret() -> Error {
    Error::new(
        StatusCode::UNAUTHORIZED,
        "this needs the header `Authorization: Bearer SECRET`, with a secret of 32 hex digits",
    )
}

/// The one variable part of the path.
pub struct Id(pub String);

impl<S: Send + Sync> FromRequestParts<S> for Id {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = <Path<String> as FromRequestParts<S>>::from_request_parts(parts, state).await;
        path.map(|Path(id)| Self(id)).map_err(Error::bad_request)
    }
}

/// The query string.
pub struct Options<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Options<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        Query::try_from_uri(&parts.uri)
            .map(|Query(options)| Self(options))
            .map_err(Error::bad_request)
    }
}

impl<S: Sync> FromRequestParts<S> for Paging {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        #[derive(Deserialize)]
        struct PageQuery {
            offset: Option<u32>,
            limit: Option<u32>,
        }
        let Options(PageQuery { offset, limit }) =
            Options::from_request_parts(parts, state).await?;
        let limit = limit.unwrap_or(DEFAULT_PAGE_ROWS);
        if limit > limits::PAGE_ROWS {
            return Err(Error::bad_request(format!(
                "`limit` may be up to {}",
                limits::PAGE_ROWS
            )));
        }
        Ok(Self {
            offset: offset.unwrap_or(0),
            limit,
        })
    }
}
