//! A binary WebSocket that closes when it is dropped.

use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{BinaryType, CloseEvent, MessageEvent, WebSocket};

use super::{http, listen};

pub enum SocketEvent {
    Opened,
    Message(Vec<u8>),
    /// Also follows a failure to connect.
    Closed {
        code: u16,
    },
}

pub struct Socket {
    socket: WebSocket,
    _listeners: [EventListener; 3],
}

impl Socket {
    /// Connects to `path`, which is relative to the page. No events follow a drop.
    pub fn open(path: &str, on_event: Rc<dyn Fn(SocketEvent)>) -> Option<Self> {
        let url = format!("ws{}", http::absolute(path).strip_prefix("http")?);
        let socket = WebSocket::new(&url).ok()?;
        socket.set_binary_type(BinaryType::Arraybuffer);
        let forward = |name, read: fn(&web_sys::Event) -> SocketEvent| {
            let on_event = on_event.clone();
            listen(&socket, name, Box::new(move |event| on_event(read(event))))
        };
        let _listeners = [
            forward("open", |_| SocketEvent::Opened),
            forward("message", |event| {
                let data = event.unchecked_ref::<MessageEvent>().data();
                SocketEvent::Message(js_sys::Uint8Array::new(&data).to_vec())
            }),
            forward("close", |event| {
                let event: &CloseEvent = event.unchecked_ref();
                SocketEvent::Closed { code: event.code() }
            }),
        ];
        Some(Self { socket, _listeners })
    }

    /// Returns false, and sends nothing, unless the socket is open.
    pub fn send(&self, bytes: &[u8]) -> bool {
        self.socket.ready_state() == WebSocket::OPEN
            && self.socket.send_with_u8_array(bytes).is_ok()
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = self.socket.close();
    }
}
