//! The HTTP interface. `docs/api.md` describes it.

mod about;
mod boards;
mod body;
mod connection;
mod extract;
mod files;
mod guard;
mod levels;
pub mod listener;
mod player;
mod rates;
mod runs;

use std::sync::Arc;

use axum::{
    Router,
    body::Bytes,
    http::StatusCode,
    middleware::{from_fn_with_state, map_response},
    routing::{get, post},
};
use metrics_exporter_prometheus::PrometheusHandle;

use crate::{
    error::Error,
    library::Library,
    records::Records,
    rooms::{Rooms, Services},
    store::Store,
};

/// What the handlers share.
struct App {
    store: Store,
    library: Library,
    records: Records,
    publishing: bool,
    description: Bytes,
    metrics: PrometheusHandle,
    rates: rates::Rates,
}

pub fn router(
    services: Services,
    store: Store,
    metrics: PrometheusHandle,
    publishing: bool,
) -> Router {
    let app = Arc::new(App {
        store,
        library: services.library.clone(),
        records: services.records.clone(),
        publishing,
        description: about::describe(
            services.library.catalog(),
            services.invite_url.clone(),
            publishing,
        ),
        metrics,
        rates: rates::Rates::new(),
    });
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/metrics", get(about::metrics))
        .route("/api/server", get(about::server))
        .route("/api/qr", get(about::qr))
        .route("/api/boards/{name}", get(boards::get))
        .route("/api/runs", post(runs::post))
        .route("/api/runs/{id}", get(runs::get))
        .route("/api/runs/{id}/keys", get(runs::keys))
        .route("/api/runs/{id}/share", post(runs::share))
        .route(
            "/api/player",
            get(player::get).put(player::put).delete(player::delete),
        )
        .route("/api/levels", get(levels::list).post(levels::post))
        .route("/api/levels/{id}", get(levels::get).delete(levels::delete))
        .route("/api/levels/{id}/about", get(levels::about))
        .with_state(app.clone())
        .merge(files::routes())
        .merge(Rooms::new(services).routes())
        .fallback(async || Error::not_found("there is nothing at this address"))
        .method_not_allowed_fallback(async || {
            Error::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "this address does not take that method",
            )
        })
        .layer(from_fn_with_state(app, guard::admit))
        .layer(map_response(guard::finish))
        // Builds each route's service now, and not again for every request.
        .with_state(())
}
