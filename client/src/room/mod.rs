//! Being in a room, without any of its views: the session, its transport, and whom to watch.

mod client;
mod emotes;
mod in_page;
mod socket;
mod spectator;
mod status_text;
#[cfg(test)]
mod tests;
mod transport;

pub use client::{RoomClient, RoomEvent, whole_seconds};
pub use in_page::InPageRoom;
pub use socket::SocketTransport;
pub use status_text::{connection_warning, correction_note, start_status};
pub use transport::Transport;
