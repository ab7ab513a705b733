//! Reads a request's body, within the limits on its size, its sender's rate and the server's memory.

use std::{net::IpAddr, sync::Arc};

use axum::{
    body::{BodyDataStream, HttpBody},
    extract::{FromRequest, Request},
    http::StatusCode,
};
use futures_util::TryStreamExt;
use serde::de::DeserializeOwned;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::{rates::Rates, state::HttpState};
use crate::{
    encoding::{self, Decoded},
    error::{Error, Result},
    limits,
    visitor::Visitor,
};

/// One permit for each byte that has arrived. Were they taken for the size that a request
/// announces, a few requests that then send nothing would shut everyone else out.
static LARGE_BODIES: Semaphore = Semaphore::const_new(limits::LARGE_BODIES_BYTES);

/// The body as text, whatever type the request says that it has.
pub struct Text {
    pub text: String,
    /// Set if the encoding was assumed.
    pub warning: Option<&'static str>,
    _memory: SemaphorePermit<'static>,
}

impl FromRequest<Arc<HttpState>> for Text {
    type Rejection = Error;

    async fn from_request(request: Request, app: &Arc<HttpState>) -> Result<Self> {
        let visitor = request.extensions().get::<Visitor>().copied();
        let visitor = visitor.ok_or_else(|| Error::internal("a request has no visitor"))?;
        let announced = request.body().size_hint().lower();
        ensure_fits(announced)?;
        let mut chunks = request.into_body().into_data_stream();
        let text = Self::read(&mut chunks, announced, &app.rates, visitor.address).await;
        // Closing on unread bytes resets the connection, and the sender might never see why.
        if (text.as_ref()).is_err_and(Error::is_temporary) {
            while let Ok(Some(_)) = chunks.try_next().await {}
        }
        text
    }
}

impl Text {
    async fn read(
        chunks: &mut BodyDataStream,
        announced: u64,
        rates: &Rates,
        sender: IpAddr,
    ) -> Result<Self> {
        let kib = |bytes: u64| 1 + (bytes >> 10) as u32;
        let reserve = |bytes: usize| {
            let permit = LARGE_BODIES.try_acquire_many(bytes as u32);
            permit.map_err(|_| Error::unavailable("too many large requests are under way"))
        };
        let mut counted_kib = kib(announced);
        rates.count_upload(sender, counted_kib)?;
        let (mut bytes, mut memory) = (Vec::new(), reserve(0)?);
        while let Some(chunk) = chunks.try_next().await.map_err(Error::bad_request)? {
            let size = bytes.len() + chunk.len();
            ensure_fits(size as u64)?;
            // Only a body that did not announce its size has more to be counted.
            let more_kib = kib(size as u64).saturating_sub(counted_kib);
            rates.count_upload(sender, more_kib)?;
            counted_kib += more_kib;
            if size > limits::SMALL_BODY_BYTES {
                memory.merge(reserve(size - memory.num_permits())?);
            }
            bytes.extend_from_slice(&chunk);
        }
        let Decoded { text, warning } = encoding::decode(&bytes);
        Ok(Self {
            text,
            warning,
            _memory: memory,
        })
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.text).map_err(|error| {
            Error::bad_request(format!("the body is not the JSON expected: {error}"))
        })
    }
}

fn ensure_fits(bytes: u64) -> Result<()> {
    if bytes > limits::BODY_BYTES as u64 {
        let message = format!("a request may be up to {} MiB", limits::BODY_BYTES >> 20);
        return Err(Error::new(StatusCode::PAYLOAD_TOO_LARGE, message));
    }
    Ok(())
}
