//! What the server says of itself, and the QR code of an invite.

use std::sync::Arc;

use axum::{body::Bytes, extract::State, http::header::CONTENT_TYPE, response::IntoResponse};
use fast_qr::{ECL, QRBuilder, convert::svg::SvgBuilder};
use flagrush_shared::{level::Catalog, protocol::api::ServerInfo};
use serde::Deserialize;

use super::{App, extract::Options};
use crate::{
    assets::SITE,
    error::{Error, Result},
    library::text_of,
    limits,
};

/// The answer to `api/server`, which never changes while the server runs.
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
    serde_json::to_vec(&info)
        .expect("plain data serialises")
        .into()
}

pub async fn server(State(app): State<Arc<App>>) -> impl IntoResponse {
    (
        [(CONTENT_TYPE, "application/json")],
        app.description.clone(),
    )
}

pub async fn metrics(State(app): State<Arc<App>>) -> impl IntoResponse {
    (
        [(CONTENT_TYPE, "text/plain; version=0.0.4")],
        app.metrics.render(),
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
