//! Serves the page's files.

use axum::{
    Router,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};

use crate::assets::{Asset, INDEX, SITE};

/// Keeps other sites' windows out of the page's process, for which browsers give it a finer clock.
const ISOLATION: [(&str, &str); 2] = [
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-embedder-policy", "require-corp"),
];

pub fn routes() -> Router {
    let mut router = Router::new();
    for asset in SITE.files {
        let handler = get(async move |headers: HeaderMap| respond(asset, &headers));
        if asset.path == INDEX {
            router = router.route("/", handler.clone());
        }
        router = router.route(&format!("/{}", asset.path), handler);
    }
    let download = async |headers: HeaderMap| {
        let disposition = [(header::CONTENT_DISPOSITION, "attachment")];
        (disposition, respond(&SITE.single_page, &headers))
    };
    router.route(&format!("/{}", SITE.single_page.path), get(download))
}

fn respond(asset: &'static Asset, request: &HeaderMap) -> Response {
    let text = |name| {
        request
            .get(name)
            .and_then(|value| value.to_str().ok())
            .unwrap_or_default()
    };
    let caching = if asset.is_immutable() {
        "public, max-age=31536000, immutable"
    } else {
        "no-cache"
    };
    let tag = format!("W/\"{}\"", SITE.build);
    let validators = [
        (header::CACHE_CONTROL, caching),
        (header::ETAG, &tag),
        (header::VARY, "accept-encoding"),
    ];
    if text(header::IF_NONE_MATCH).contains(SITE.build) {
        return (StatusCode::NOT_MODIFIED, validators).into_response();
    }

    let accepted = text(header::ACCEPT_ENCODING);
    let encoded = asset
        .encoded
        .iter()
        .find(|(encoding, _)| accepts(accepted, encoding));
    let encoding = encoded.map(|&(encoding, _)| [(header::CONTENT_ENCODING, encoding)]);
    let kind = mime_guess::from_path(asset.path).first_or_octet_stream();
    let body = encoded.map_or(asset.plain, |&(_, bytes)| bytes);
    // Browsers send this only to secure origins, and complain of isolation on any other.
    let isolation = request.contains_key("sec-fetch-dest").then_some(ISOLATION);
    (
        validators,
        isolation,
        encoding,
        [(header::CONTENT_TYPE, kind.as_ref())],
        body,
    )
        .into_response()
}

/// Whether an `Accept-Encoding` header lists `encoding` with a weight above zero.
fn accepts(header: &str, encoding: &str) -> bool {
    header.split(',').any(|offer| {
        let (name, weight) = offer.split_once(';').unwrap_or((offer, "q=1"));
        name.trim().eq_ignore_ascii_case(encoding) && weight.contains(|c| matches!(c, '1'..='9'))
    })
}
