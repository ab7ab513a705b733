//! The way to the room: a socket, or a room that runs inside the page.

use std::rc::Rc;
use std::sync::Arc;

use flagrush_shared::codec;
use flagrush_shared::level::Catalog;
use flagrush_shared::prediction::Session;
use flagrush_shared::protocol::time::{MILLISECOND, Micros};
use flagrush_shared::protocol::{Refusal, Request, RoomCode};
use flagrush_shared::room::{LinkId, Output, PlayerId, Room};

use crate::platform::socket::{Socket, SocketEvent};
use crate::platform::{self, random};

/// The page's own room has one link.
const LINK: LinkId = LinkId(0);
/// It counts no more than this of a gap between frames, so it pauses in a hidden tab.
const LONGEST_FRAME: Micros = 250 * MILLISECOND;

pub enum Wire {
    Server {
        code: RoomCode,
        socket: Option<Socket>,
    },
    Page {
        room: Box<Room>,
        time: Micros,
        ticked: Micros,
    },
}

fn micros(time_ms: f64) -> Micros {
    (time_ms * MILLISECOND as f64) as Micros
}

impl Wire {
    pub fn new(code: Option<RoomCode>, catalog: &Arc<Catalog>) -> Self {
        match code {
            Some(code) => Self::Server { code, socket: None },
            None => Self::Page {
                room: Box::new(Room::new(catalog.clone(), random())),
                time: 0,
                ticked: 0,
            },
        }
    }

    /// The local time at the page's `now_ms`. Only the page's own room can be paused.
    pub fn time(&self, now_ms: f64) -> Micros {
        match self {
            Self::Server { .. } => micros(now_ms),
            Self::Page { time, .. } => *time,
        }
    }

    /// Runs the page's own room up to `now_ms`, unless it is paused.
    pub fn run_room(&mut self, session: &mut Session, now_ms: f64, is_paused: bool) {
        let Self::Page { room, time, ticked } = self else {
            return;
        };
        let elapsed = micros(now_ms) - std::mem::replace(ticked, micros(now_ms));
        if !is_paused {
            *time += elapsed.clamp(0, LONGEST_FRAME);
        }
        if *time >= room.next_wake() {
            room.advance(*time);
        }
        self.deliver(session);
    }

    pub fn connect(&mut self, session: &mut Session, on_event: Rc<dyn Fn(SocketEvent)>) {
        match self {
            Self::Server { code, socket } => *socket = Socket::open(&code.path(), on_event),
            Self::Page { room, time, .. } => {
                room.join(LINK, PlayerId([0; 32]), session.opened(*time), *time)
            }
        }
    }

    /// Handles an event of the socket.
    pub fn hear(&mut self, session: &mut Session, event: SocketEvent) {
        let Self::Server {
            socket: Some(socket),
            ..
        } = self
        else {
            return;
        };
        let now = micros(platform::now_ms());
        match event {
            SocketEvent::Opened => _ = socket.send(&codec::encode(&session.opened(now))),
            SocketEvent::Message(bytes) => match codec::decode(&bytes) {
                Ok(frame) => session.receive(frame, now),
                Err(_) => session.closed(Some(Refusal::Outdated), now),
            },
            SocketEvent::Closed { code, .. } => session.closed(Refusal::from_code(code), now),
        }
    }

    pub fn send(&mut self, request: Request) {
        match self {
            Self::Server {
                socket: Some(socket),
                ..
            } => _ = socket.send(&codec::encode(&request)),
            Self::Server { socket: None, .. } => {}
            Self::Page { room, time, .. } => room.receive(LINK, request, *time),
        }
    }

    /// Sends whatever the session has to say.
    pub fn flush(&mut self, session: &mut Session) {
        for request in session.take_requests() {
            self.send(request);
        }
        self.deliver(session);
    }

    fn deliver(&mut self, session: &mut Session) {
        let Self::Page { room, time, .. } = self else {
            return;
        };
        for output in room.take_outputs() {
            match output {
                Output::Send { to, frame } if !to.is_empty() => session.receive(frame, *time),
                Output::Close { refusal, .. } => session.closed(Some(refusal), *time),
                // The session reports the player's finish too.
                Output::Send { .. } | Output::Finish { .. } => {}
            }
        }
    }
}
