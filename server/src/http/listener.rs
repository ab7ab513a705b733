//! Accepts connections and speaks HTTP on them, within time limits.

use std::{
    io,
    net::IpAddr,
    pin::pin,
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::Router;
use hyper::{
    Request,
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::TcpListener,
    time::{sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::connection::{Census, Connection, Place};
use crate::{
    limits,
    visitor::{Front, subscriber},
};

const REFUSAL: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\
    content-type: application/json\r\n\r\n{\"error\":\"too many connections\"}";

/// Serves `router` until `shutdown`. Requests under way then finish in `tasks`.
pub async fn serve(
    listener: TcpListener,
    router: Router,
    front: Front,
    shutdown: CancellationToken,
    tasks: TaskTracker,
) {
    let front = Arc::new(front);
    let census = Arc::new(Mutex::new(Census::default()));
    while let Some(accepted) = shutdown.run_until_cancelled(listener.accept()).await {
        let (stream, peer) = match accepted {
            Ok((stream, peer)) => (stream, peer.ip().to_canonical()),
            Err(error) => {
                // Most likely out of file descriptors, which trying again at once would not cure.
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let is_proxy = peer.is_loopback() || front.trusts(peer);
        let Some(place) = Place::take(&census, (!is_proxy).then(|| subscriber(peer))) else {
            metrics::counter!("flagrush_connections_refused_total").increment(1);
            // A courtesy: the connection closes whether or not this arrives.
            _ = stream
                .into_std()
                .and_then(|mut stream| io::Write::write(&mut stream, REFUSAL));
            continue;
        };
        // This fails only on a connection that is already gone.
        _ = stream.set_nodelay(true);
        let connection = Connection {
            stream,
            _place: place,
        };
        tasks.spawn(converse(
            connection,
            peer,
            router.clone(),
            front.clone(),
            shutdown.clone(),
        ));
    }
}

/// Answers requests until the connection ends or becomes a room's socket.
async fn converse(
    connection: Connection,
    peer: IpAddr,
    router: Router,
    front: Arc<Front>,
    shutdown: CancellationToken,
) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        let visitor = front.visitor(peer, request.headers());
        request.extensions_mut().insert(visitor);
        router.call(request)
    });
    let mut http = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(limits::HEADER_TIMEOUT)
            .max_header_size(limits::HEADER_BYTES)
            .serve_connection(TokioIo::new(connection), service)
            .with_upgrades()
    );
    let patience = tokio::select! {
        _ = http.as_mut() => return,
        () = sleep(limits::CONNECTION_LIFETIME) => limits::LAST_ANSWER_TIMEOUT,
        () = shutdown.cancelled() => limits::LAST_ANSWER_AT_SHUTDOWN,
    };
    http.as_mut().graceful_shutdown();
    _ = timeout(patience, http).await;
}
