//! What the server allows on rooms' sockets. `flagrush_shared::room::limits` has a room's own.

use std::time::Duration;

use flagrush_shared::protocol::{
    Request,
    time::{MILLISECOND, Micros, SECOND},
};

use crate::limits::Rate;

pub const ROOMS: usize = 2_000;
/// Loopback is exempt, since a local tunnel brings everyone from there.
pub const ROOMS_PER_ADDRESS: usize = 100;
/// Codes that named no room, whether or not one was then opened. There are 3.2 million codes.
pub const GUESSES_PER_ADDRESS: Rate = Rate::new(1_000, Duration::from_secs(1));
pub const HELLO_TIMEOUT: Duration = Duration::from_secs(10);
/// Sockets that have said hello, and that their room has yet to take in.
pub const WAITING_ARRIVALS: usize = 256;

/// Well within the minute after which proxies close an idle socket.
pub const PING_INTERVAL: Micros = 10 * SECOND;
/// A socket that answers no ping for this long is dead, or has stopped reading.
pub const PONG_TIMEOUT: Micros = 30 * SECOND;
/// What a socket may leave unread, beyond the kernel's buffer: a few of the largest levels.
pub const BACKLOG_BYTES: usize = 2 << 20;
/// How long a socket has to read why it is being closed.
pub const FAREWELL: Micros = 2 * SECOND;
/// Most messages are about ten bytes, and the buffer grows for the rest.
pub const READ_BUFFER_BYTES: usize = 512;

/// Each message uses up some time, and a socket may be this far ahead in all. It is enough for
/// everything that a stall has held up to arrive at once.
pub const MESSAGE_BURST: Micros = 6 * SECOND;
/// A page sends keys at most once a tick.
pub const MESSAGE_COST: Micros = 10 * MILLISECOND;

/// What a request uses up on top of [`MESSAGE_COST`], by what it makes the room send.
pub fn surcharge(request: &Request) -> Micros {
    match request {
        Request::Keys { .. } | Request::Ping { .. } | Request::Resync(_) => 0,
        Request::Start | Request::BackToLobby => 240 * MILLISECOND,
        _ => 20 * MILLISECOND,
    }
}
