//! Being in a room, without any of its views: the session, its transport, and whom to watch.

mod client;
mod emotes;
mod in_page;
mod messages;
mod socket;
mod spectator;
#[cfg(test)]
mod tests;
mod transport;

pub use client::{RoomClient, RoomEvent, whole_seconds};
pub use in_page::InPageRoom;
pub use messages::{connection_warning, correction_note, start_status};
pub use socket::SocketTransport;
pub use transport::Transport;
