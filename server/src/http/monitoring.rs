//! `healthz` and `metrics`.

use std::sync::Arc;

use axum::{
    Extension,
    extract::State,
    http::{Version, header, request::Parts},
    response::IntoResponse,
};
use url::{Host, Url};

use super::state::HttpState;
use crate::{
    error::{Error, Result},
    store::DatabaseFault,
    visitor::{Visitor, is_forwarded},
};

/// A lock passes by itself, and no restart would cure it.
pub async fn health(State(app): State<Arc<HttpState>>) -> Result<&'static str> {
    match app.records.fault() {
        None | Some(DatabaseFault::Locked) => Ok("ok\n"),
        Some(fault) => Err(Error::unavailable(fault)),
    }
}

pub async fn metrics(
    State(app): State<Arc<HttpState>>,
    Extension(visitor): Extension<Visitor>,
    request: Parts,
) -> Result<impl IntoResponse> {
    let is_listed = (app.metrics_from.iter()).any(|network| network.contains(&visitor.ip));
    // A public address with no proxy to trust means a plain TCP tunnel, which leaves no sign.
    let may_be_tunnelled = app.proxy.public_url.is_some() && app.proxy.trusted_proxies.is_empty();
    let is_allowed = if visitor.ip.is_loopback() {
        is_direct(&request) && (is_listed || !may_be_tunnelled)
    } else {
        is_listed && !visitor.has_untrusted_proxy
    };
    if !is_allowed {
        return Err(Error::not_found(
            "metrics are served only on the server's own machine, unless it has --metrics-from",
        ));
    }
    Ok((
        [(header::CONTENT_TYPE, "text/plain; version=0.0.4")],
        app.metrics.render(),
    ))
}

/// A proxy or tunnel on this machine connects from loopback too, so this looks for any sign of one.
fn is_direct(request: &Parts) -> bool {
    let host = request
        .headers
        .get(header::HOST)
        .and_then(|host| host.to_str().ok());
    let url = host.and_then(|host| Url::parse(&format!("http://{host}")).ok());
    let names_loopback = match url.as_ref().and_then(Url::host) {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.is_loopback(),
        None => false,
    };
    // A bare `proxy_pass` in nginx adds no header, but it speaks HTTP/1.0.
    names_loopback && !is_forwarded(&request.headers) && request.version == Version::HTTP_11
}
