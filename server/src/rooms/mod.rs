//! A task round each room, and the sockets that feed it.
//!
//! The rules of a room are in [`flagrush_shared::room`]. A socket is greeted at the [`door`], finds
//! its room in the [`directory`], and from then on belongs to that room's [`task`].

mod directory;
mod door;
pub mod limits;
mod link;
mod links;
mod task;

use std::sync::Arc;

use axum::{Router, routing::get};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use directory::Directory;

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
pub struct Rooms(Arc<Directory>);

impl Rooms {
    pub fn new(services: Services) -> Self {
        Self(Arc::new(Directory::new(services)))
    }

    /// The addresses of rooms, from the site's root.
    pub fn routes(&self) -> Router {
        Router::new()
            .route("/rooms/{code}", get(door::knock))
            .with_state(self.0.clone())
    }
}
