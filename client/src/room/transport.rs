//! The way from a page to its room.

use flagrush_shared::protocol::time::{MILLISECOND, Micros};
use flagrush_shared::protocol::{Batch, ClientMessage, Hello, Refusal};

pub enum TransportEvent {
    Opened,
    Batch(Batch),
    Closed(Option<Refusal>),
    /// No socket was tried, since the server did not answer or has asked for a wait.
    Unreachable {
        retry_after_ms: Option<u32>,
    },
}

/// A socket to the server, or a room that runs inside the page.
pub trait Transport {
    /// Moves on to the page's `now_ms`, and gives the session's time there. Only a room inside the
    /// page can be paused.
    fn advance(&mut self, now_ms: f64, is_paused: bool) -> Micros;

    /// Drops any connection and starts another. `has_failed` says that the last attempt did.
    fn connect(&mut self, has_failed: bool);

    fn send_hello(&mut self, hello: Hello);

    fn send(&mut self, message: ClientMessage);

    /// What has happened since the last call, each with the time at which it did.
    fn take_events(&mut self) -> Vec<(Micros, TransportEvent)>;
}

pub fn micros(time_ms: f64) -> Micros {
    (time_ms * MILLISECOND as f64) as Micros
}
