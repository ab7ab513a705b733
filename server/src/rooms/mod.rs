//! A task round each room, and the sockets that feed it.

use axum::Router;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

/// What rooms need from the rest of the server.
#[derive(Clone)]
pub struct Services {
    pub library: crate::library::Library,
    pub records: crate::records::Records,
    /// Where friends reach this server, ending in `/`, if it knows.
    pub invite_url: Option<String>,
    /// Cancelled when the server is told to stop.
    pub shutdown: CancellationToken,
    /// The server waits for these tasks before it exits.
    pub tasks: TaskTracker,
}

/// Every open room.
pub struct Rooms {
    pub services: Services,
}

impl Rooms {
    pub fn new(services: Services) -> Self {
        Self { services }
    }

    /// The addresses of rooms, from the site's root.
    pub fn routes(&self) -> Router {
        Router::new()
    }
}
