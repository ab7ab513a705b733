//! Leads a browser that has followed a mangled or wrong link into the game.

use std::sync::{Arc, LazyLock};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, Method, StatusCode, header},
    middleware::Next,
    response::{Html, IntoResponse, Redirect, Response},
};
use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use sha2::{Digest, Sha256};

use super::state::HttpState;
use crate::visitor::is_forwarded;

const NOT_FOUND_PAGE: &str = include_str!("../../../static/not-found.html");

static NOT_FOUND_POLICY: LazyLock<String> = LazyLock::new(|| {
    let style = NOT_FOUND_PAGE
        .split("<style>")
        .nth(1)
        .and_then(|rest| rest.split("</style>").next());
    let hash = BASE64.encode(Sha256::digest(style.unwrap_or_default().replace('\r', "")));
    format!(
        "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; style-src 'sha256-{hash}'"
    )
});

pub async fn redirect_browsers(
    State(app): State<Arc<HttpState>>,
    request: Request,
    next: Next,
) -> Response {
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        return next.run(request).await;
    }
    let (uri, wants_page) = (request.uri().clone(), accepts_html(request.headers()));
    let is_proxied = is_forwarded(request.headers());
    let response = next.run(request).await;
    if !matches!(
        response.status(),
        StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED
    ) {
        return response;
    }
    // A proxy may decode a path before passing it on, so behind one its depth is only a guess.
    let home = match &app.proxy.public_url {
        Some(url) if is_proxied => url.path().to_owned(),
        _ => format!(
            "./{}",
            "../".repeat(uri.path().matches('/').count().saturating_sub(1))
        ),
    };
    if let Some(fragment) = escaped_fragment(uri.path()) {
        Redirect::temporary(&format!("{home}#{fragment}")).into_response()
    } else if wants_page {
        let policy = [(header::CONTENT_SECURITY_POLICY, NOT_FOUND_POLICY.as_str())];
        (
            response.status(),
            policy,
            Html(NOT_FOUND_PAGE.replace("{{home}}", &home)),
        )
            .into_response()
    } else {
        response
    }
}

fn accepts_html(headers: &HeaderMap) -> bool {
    let accept = headers
        .get(header::ACCEPT)
        .and_then(|accept| accept.to_str().ok());
    accept.is_some_and(|accept| accept.contains("text/html"))
}

/// What follows a `#` that some app has escaped, once or twice, into a part of the page's path.
fn escaped_fragment(path: &str) -> Option<String> {
    let path = path.replace("%25", "%");
    let (page, fragment) = path.split_once("%23")?;
    let is_page = matches!(page.trim_start_matches('/'), "" | "index.html");
    is_page.then(|| fragment.replace("%2F", "/").replace("%2f", "/"))
}
