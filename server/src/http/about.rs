//! What the server says of itself, and the QR code of an invite.

use std::{convert::Infallible, sync::Arc};

use axum::{
    body::{Body, Bytes},
    extract::State,
    http::header::{CONTENT_LENGTH, CONTENT_TYPE},
    response::IntoResponse,
};
use fast_qr::{ECL, QRBuilder, convert::svg::SvgBuilder};
use flagrush_shared::{level::Catalog, protocol::api::ServerInfo};
use futures_util::stream;
use serde::Deserialize;

use super::{extract::Options, state::HttpState};
use crate::{
    assets::SITE,
    clock,
    error::{Error, Result},
    library::text_of,
    limits,
};

/// How the answer to `api/server` begins. Only the number that follows this ever changes.
const TIME_FIELD: &str = r#"{"now_seconds":"#;

/// The answer to `api/server` after its time, which may hold many levels and so is made once.
pub fn describe(catalog: &Catalog, invite_url: Option<String>, publishing: bool) -> Bytes {
    let added = catalog
        .entries()
        .iter()
        .filter(|entry| entry.world.is_none());
    let info = ServerInfo {
        now_seconds: 0,
        build: SITE.build.to_owned(),
        invite_url,
        publishing,
        levels: added.map(text_of).collect(),
    };
    let json = serde_json::to_string(&info).expect("plain data serialises");
    let rest = json.strip_prefix(&format!("{TIME_FIELD}0"));
    rest.expect("the time is the first field").to_owned().into()
}

pub async fn server(State(app): State<Arc<HttpState>>) -> impl IntoResponse {
    let time = Bytes::from(format!("{TIME_FIELD}{}", clock::now_seconds()));
    let length = time.len() + app.description.len();
    let parts = [time, app.description.clone()].map(Ok::<_, Infallible>);
    (
        [(CONTENT_TYPE, "application/json")],
        [(CONTENT_LENGTH, length)],
        Body::from_stream(stream::iter(parts)),
    )
}

#[derive(Deserialize)]
pub struct Invite {
    text: String,
}

pub async fn qr(Options(Invite { text }): Options<Invite>) -> Result<impl IntoResponse> {
    if text.len() > limits::QR_TEXT_BYTES {
        return Err(Error::bad_request(format!(
            "`text` may be up to {} bytes",
            limits::QR_TEXT_BYTES
        )));
    }
    let code = QRBuilder::new(text)
        .ecl(ECL::M)
        .build()
        .map_err(Error::bad_request)?;
    Ok((
        [(CONTENT_TYPE, "image/svg+xml")],
        SvgBuilder::default().to_str(&code),
    ))
}
