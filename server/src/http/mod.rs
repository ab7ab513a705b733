//! The HTTP interface. `docs/api.md` describes it.

mod files;
pub mod listener;

use axum::{
    Router,
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware::map_response,
    response::Response,
    routing::get,
};

use crate::{assets::SITE, error::Error, rooms::Rooms};

pub fn router(rooms: &Rooms) -> Router {
    let policy = format!("{}; frame-ancestors 'none'", SITE.policy);
    let policy = HeaderValue::try_from(policy).expect("the policy is ASCII");
    files::routes()
        .route("/healthz", get(async || "ok\n"))
        .merge(rooms.routes())
        .fallback(async || Error::not_found("there is nothing at this address"))
        .method_not_allowed_fallback(async || {
            Error::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "this address does not take that method",
            )
        })
        .layer(map_response(move |response| {
            std::future::ready(secure(response, policy.clone()))
        }))
}

const FIXED_HEADERS: [(HeaderName, &str); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
];

fn secure(mut response: Response, policy: HeaderValue) -> Response {
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        let headers = response.headers_mut();
        headers.insert(header::CONTENT_SECURITY_POLICY, policy);
        for (name, value) in FIXED_HEADERS {
            headers
                .entry(name)
                .or_insert(HeaderValue::from_static(value));
        }
    }
    response
}
