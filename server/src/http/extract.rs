//! Reads the parts of a request, refusing in this server's own words.

use std::{num::NonZeroU32, sync::Arc};

use axum::{
    body::{Bytes, HttpBody},
    extract::{FromRequest, FromRequestParts, OptionalFromRequestParts, Path, Query, Request},
    http::{StatusCode, header::AUTHORIZATION, request::Parts},
};
use serde::{Deserialize, de::DeserializeOwned};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::App;
use crate::{
    error::{Error, Result},
    limits,
    player::PlayerKey,
    store::Paging,
    visitor::Visitor,
};

const DEFAULT_PAGE_ROWS: u32 = 50;

impl OptionalFromRequestParts<Arc<App>> for PlayerKey {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Result<Option<Self>> {
        let header = parts
            .headers
            .get(AUTHORIZATION)
            .and_then(|header| header.to_str().ok());
        // Any other scheme is meant for a proxy in front.
        let bearer = header
            .and_then(|header| header.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        bearer
            .map(|(_, secret)| PlayerKey::from_secret(secret))
            .transpose()
    }
}

/// A player who asks for a change, counted against their rate.
pub struct Actor(pub PlayerKey);

impl FromRequestParts<Arc<App>> for Actor {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let player = Option::<PlayerKey>::from_request_parts(parts, app)
            .await?
            .ok_or_else(no_secret)?;
        app.rates
            .writes_per_player
            .check(&player)
            .map_err(|wait| Error::too_many("changes by one player", wait))?;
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
        struct Asked {
            offset: Option<u32>,
            limit: Option<u32>,
        }
        let Options(Asked { offset, limit }) = Options::from_request_parts(parts, state).await?;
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

/// The body as text, whatever type the request says that it has.
pub struct Text {
    pub text: String,
    _memory: Option<SemaphorePermit<'static>>,
}

/// One permit for each byte.
static LARGE_BODIES: Semaphore = Semaphore::const_new(limits::LARGE_BODIES_BYTES);

impl FromRequest<Arc<App>> for Text {
    type Rejection = Error;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self> {
        let visitor = request
            .extensions()
            .get::<Visitor>()
            .ok_or_else(|| Error::internal("a request has no visitor"))?;
        let address = visitor.address;
        let too_large = || {
            Error::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("a request may be up to {} MiB", limits::BODY_BYTES >> 20),
            )
        };
        let size = request
            .body()
            .size_hint()
            .exact()
            .unwrap_or(limits::BODY_BYTES as u64);
        if size > limits::BODY_BYTES as u64 {
            return Err(too_large());
        }
        let memory = (size > limits::SMALL_BODY_BYTES as u64)
            .then(|| LARGE_BODIES.try_acquire_many(size as u32));
        let memory = memory
            .transpose()
            .map_err(|_| Error::unavailable("too many large requests are under way"))?;
        let bytes = Bytes::from_request(request, app)
            .await
            .map_err(|rejection| match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => too_large(),
                _ => Error::bad_request(rejection),
            })?;
        let kib = NonZeroU32::MIN.saturating_add((bytes.len() >> 10) as u32);
        app.rates
            .upload_kib_per_address
            .check_many(&address, kib)
            .map_err(|wait| Error::too_many("bytes from one address", wait))?;
        Ok(Self {
            text: encoding_rs::UTF_8.decode(&bytes).0.into_owned(),
            _memory: memory,
        })
    }
}

impl Text {
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.text).map_err(|error| {
            Error::bad_request(format!("the body is not the JSON expected: {error}"))
        })
    }
}
