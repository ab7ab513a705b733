//! A room's sockets. The room's own task reads and writes them all, so a message crosses no
//! channel and wakes nobody else, and the task never waits for any one socket.

use std::{
    collections::{BTreeMap, BTreeSet},
    future::poll_fn,
    task::{Poll, ready},
};

use axum::extract::ws::{Message, WebSocket};
use bytes::Bytes;
use flagrush_shared::{
    protocol::{ClientMessage, Refusal, time::Micros},
    room::ConnectionId,
};
use futures_util::{
    StreamExt,
    stream::{self, BoxStream, SelectAll},
};
use metrics::{Counter, counter};
use tokio_tungstenite::tungstenite;

use super::{connection::Connection, limits::CLOSE_TIMEOUT};

/// What came from a socket. None is its end.
pub type Incoming = Option<Result<Message, axum::Error>>;

pub struct Connections {
    open: BTreeMap<ConnectionId, Connection>,
    /// Polls only the sockets that have something.
    incoming: SelectAll<BoxStream<'static, (ConnectionId, Incoming)>>,
    /// The connections that may have a backlog.
    unflushed: BTreeSet<ConnectionId>,
    /// Connections that have closed, which the room has yet to be told of.
    lost: Vec<ConnectionId>,
    last_id: u32,
    next_keep_alive: Micros,
    sent: Traffic,
    received: Traffic,
}

impl Connections {
    pub fn new() -> Self {
        Self {
            open: BTreeMap::new(),
            incoming: SelectAll::new(),
            unflushed: BTreeSet::new(),
            lost: Vec::new(),
            last_id: 0,
            next_keep_alive: 0,
            sent: Traffic::new("sent"),
            received: Traffic::new("received"),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    pub fn add(&mut self, socket: WebSocket, now: Micros) -> ConnectionId {
        self.last_id += 1;
        let id = ConnectionId(self.last_id);
        let (sink, messages) = socket.split();
        let (messages, reading) = stream::abortable(messages.map(Some).chain(stream::iter([None])));
        self.incoming
            .push(messages.map(move |message| (id, message)).boxed());
        self.open.insert(id, Connection::new(sink, reading, now));
        id
    }

    /// Writes whatever the sockets will take, and waits for something to come in.
    pub async fn next(&mut self) -> (ConnectionId, Incoming) {
        poll_fn(|context| {
            // A failed write needs no handling: that socket ends on the reading side too.
            let mut is_blocked =
                |connection: &mut Connection| connection.poll_flush(context).is_pending();
            self.unflushed
                .retain(|id| self.open.get_mut(id).is_some_and(&mut is_blocked));
            ready!(self.incoming.poll_next_unpin(context)).map_or(Poll::Pending, Poll::Ready)
        })
        .await
    }

    /// The message in what came in, if there is one and its sender is within the limits.
    pub fn read(
        &mut self,
        id: ConnectionId,
        incoming: Incoming,
        now: Micros,
    ) -> Option<ClientMessage> {
        let message = match incoming {
            Some(Ok(message)) => {
                if let Message::Binary(bytes) = &message {
                    self.received.count(1, bytes.len());
                }
                self.open.get_mut(&id)?.read(message, now)
            }
            Some(Err(error)) if is_oversized(&error) => Err(Refusal::Malformed),
            Some(Err(_)) | None => {
                self.forget(id);
                return None;
            }
        };
        message
            .inspect_err(|&refusal| self.close(id, refusal, now))
            .ok()?
    }

    /// Queues the same bytes on each connection; they are not copied.
    pub fn send(&mut self, to: &[ConnectionId], bytes: &Bytes, now: Micros) {
        self.sent.count(to.len(), to.len() * bytes.len());
        for &id in to {
            self.unflushed.insert(id);
            let queue =
                |connection: &mut Connection| connection.queue(Message::Binary(bytes.clone()));
            if let Some(Err(refusal)) = self.open.get_mut(&id).map(queue) {
                self.close(id, refusal, now);
            }
        }
    }

    pub fn close(&mut self, id: ConnectionId, refusal: Refusal, now: Micros) {
        if let Some(connection) = self
            .open
            .get_mut(&id)
            .filter(|connection| !connection.is_closing())
        {
            connection.close(refusal, now);
            self.unflushed.insert(id);
            self.lost.push(id);
        }
    }

    pub fn close_all(&mut self, refusal: Refusal, now: Micros) {
        for id in self.ids() {
            self.close(id, refusal, now);
        }
    }

    /// Keeps the sockets alive, and drops the dead.
    pub fn keep_alive(&mut self, now: Micros) {
        if now < self.next_keep_alive {
            return;
        }
        self.next_keep_alive = now + CLOSE_TIMEOUT / 2;
        for id in self.ids() {
            match self
                .open
                .get_mut(&id)
                .map(|connection| (connection.keep_alive(now), connection.is_closing()))
            {
                Some((Err(_), true)) => self.forget(id),
                Some((Err(refusal), false)) => self.close(id, refusal, now),
                _ => _ = self.unflushed.insert(id),
            }
        }
    }

    pub fn take_lost(&mut self) -> Vec<ConnectionId> {
        std::mem::take(&mut self.lost)
    }

    fn forget(&mut self, id: ConnectionId) {
        self.open.remove(&id);
        self.lost.push(id);
    }

    fn ids(&self) -> Vec<ConnectionId> {
        self.open.keys().copied().collect()
    }
}

fn is_oversized(error: &axum::Error) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref());
    matches!(cause, Some(tungstenite::Error::Capacity(_)))
}

/// Counts payloads in one direction.
struct Traffic {
    messages: Counter,
    bytes: Counter,
}

impl Traffic {
    fn new(direction: &'static str) -> Self {
        Self {
            messages: counter!("flagrush_socket_messages_total", "direction" => direction),
            bytes: counter!("flagrush_socket_bytes_total", "direction" => direction),
        }
    }

    fn count(&self, messages: usize, bytes: usize) {
        self.messages.increment(messages as u64);
        self.bytes.increment(bytes as u64);
    }
}
