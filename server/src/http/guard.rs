//! What every request passes through: rates, a deadline, and the headers that bind browsers.

use std::sync::{Arc, LazyLock};

use axum::{
    Extension,
    extract::{Request, State},
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware::Next,
    response::Response,
};
use tokio::time::timeout;

use super::state::HttpState;
use crate::{
    assets::SITE,
    error::{Error, Result},
    limits,
    visitor::Visitor,
};

pub async fn admit(
    State(app): State<Arc<HttpState>>,
    Extension(Visitor { address, .. }): Extension<Visitor>,
    request: Request,
    next: Next,
) -> Result<Response> {
    app.rates.count_request(address, request.method())?;
    let answer = timeout(limits::REQUEST_TIMEOUT, next.run(request)).await;
    answer.map_err(|_| Error::new(StatusCode::REQUEST_TIMEOUT, "the request took too long"))
}

/// Set on every answer that does not have them.
static DEFAULT_HEADERS: LazyLock<[(HeaderName, HeaderValue); 4]> = LazyLock::new(|| {
    // A page cannot forbid framing from its own copy of the policy.
    let policy = HeaderValue::try_from(format!("{}; frame-ancestors 'none'", SITE.policy));
    [
        (
            header::CONTENT_SECURITY_POLICY,
            policy.expect("the policy is ASCII"),
        ),
        (
            header::X_CONTENT_TYPE_OPTIONS,
            HeaderValue::from_static("nosniff"),
        ),
        (
            header::REFERRER_POLICY,
            HeaderValue::from_static("no-referrer"),
        ),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    ]
});

pub async fn finish(mut response: Response) -> Response {
    let status = response.status();
    metrics::counter!("flagrush_http_responses_total", "status" => status.as_str().to_owned())
        .increment(1);
    if status != StatusCode::SWITCHING_PROTOCOLS {
        for (name, value) in &*DEFAULT_HEADERS {
            response
                .headers_mut()
                .entry(name)
                .or_insert_with(|| value.clone());
        }
    }
    response
}
