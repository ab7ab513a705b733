//! Requests to the server, and whether it is there.

use std::cell::{Cell, Ref, RefCell};

use flagrush_shared::protocol::api::ServerInfo;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use super::App;
use crate::platform::http::{self, Failure};
use crate::platform::{self, device};

const PROBE_INTERVAL_MS: f64 = 3000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// Also assumed until a request fails.
    Online,
    /// The page keeps trying, and is online again as soon as the server answers.
    Offline,
    /// This is an exported copy, which has no server and sends nothing.
    Exported,
}

impl Link {
    /// Why whatever needs the server cannot be done, if it cannot.
    pub fn excuse(self) -> Option<&'static str> {
        match self {
            Self::Online => None,
            Self::Offline => Some(
                "This needs the server, which cannot be reached. It will be back when the server is.",
            ),
            Self::Exported => Some("This needs a server, and this is an offline copy of the game."),
        }
    }
}

pub struct Server {
    link: Cell<Link>,
    info: RefCell<Option<ServerInfo>>,
    next_probe_ms: Cell<f64>,
    watchers: RefCell<Vec<fn(&'static App)>>,
}

impl Server {
    pub fn new() -> Self {
        let link = if device::root().has_attribute("data-exported") {
            Link::Exported
        } else {
            Link::Online
        };
        Self {
            link: Cell::new(link),
            info: RefCell::default(),
            next_probe_ms: Cell::new(0.0),
            watchers: RefCell::default(),
        }
    }
}

type Reply<T> = Box<dyn FnOnce(Result<T, Failure>)>;

fn typed<T: DeserializeOwned + 'static>(reply: Reply<T>) -> Reply<JsValue> {
    let garbled = || Failure::Refused {
        status: 500,
        message: "The server's answer made no sense. Try a reload.".into(),
    };
    Box::new(move |answer| {
        reply(answer.and_then(|json| {
            serde_wasm_bindgen::from_value(json)
                .ok()
                .ok_or_else(garbled)
        }))
    })
}

impl App {
    pub fn link(&self) -> Link {
        self.server.link.get()
    }

    /// What the server said of itself, once it has answered.
    pub fn server_info(&self) -> Ref<'_, Option<ServerInfo>> {
        self.server.info.borrow()
    }

    /// The link to give to a friend for one of the page's addresses.
    pub fn shareable(&self, address: &str) -> String {
        let invite_url = self
            .server_info()
            .as_ref()
            .and_then(|info| info.invite_url.clone());
        http::absolute(&format!("{}#{address}", invite_url.unwrap_or_default()))
    }

    /// Calls `watcher` whenever the current screen gets `server_changed`, for the page's life.
    pub fn watch_link(&self, watcher: fn(&'static App)) {
        self.server.watchers.borrow_mut().push(watcher);
    }

    /// Asks for `path` as this player. `reply` always comes later, perhaps on another screen.
    pub fn get<T: DeserializeOwned + 'static>(&'static self, path: &str, reply: Reply<T>) {
        self.request(
            "GET",
            path,
            &self.player().secret,
            JsValue::UNDEFINED,
            typed(reply),
        );
    }

    /// Like [`get`](Self::get), with a method and a JSON body. `()` stands for no body or answer.
    pub fn send<T: DeserializeOwned + 'static>(
        &'static self,
        method: &str,
        path: &str,
        body: &impl Serialize,
        reply: Reply<T>,
    ) {
        self.request(
            method,
            path,
            &self.player().secret,
            platform::to_js(body),
            typed(reply),
        );
    }

    /// Like [`get`](Self::get), as whoever has `secret`.
    pub fn get_as<T: DeserializeOwned + 'static>(
        &'static self,
        secret: &str,
        path: &str,
        reply: Reply<T>,
    ) {
        self.request("GET", path, secret, JsValue::UNDEFINED, typed(reply));
    }

    fn request(
        &'static self,
        method: &str,
        path: &str,
        secret: &str,
        body: JsValue,
        reply: Reply<JsValue>,
    ) {
        let [method, path, secret] = [method, path, secret].map(String::from);
        wasm_bindgen_futures::spawn_local(async move {
            if self.link() == Link::Exported {
                return reply(Err(Failure::Unreachable));
            }
            let answer = http::fetch(&method, &path, &secret, &body).await;
            let link = if matches!(answer, Err(Failure::Unreachable)) {
                Link::Offline
            } else {
                Link::Online
            };
            let changed = self.server.link.replace(link) != link;
            reply(answer);
            if changed {
                self.announce_server();
            }
        });
    }

    /// Checks now whether the server is there, as after a socket fails.
    pub fn probe_server(&'static self) {
        self.server.next_probe_ms.set(f64::INFINITY);
        let note = move |answer: Result<ServerInfo, Failure>| {
            self.server
                .next_probe_ms
                .set(platform::now_ms() + PROBE_INTERVAL_MS);
            if let Ok(info) = answer {
                self.add_levels(&info.levels);
                let was_unknown = self.server.info.replace(Some(info)).is_none();
                if was_unknown {
                    self.announce_server();
                }
            }
        };
        self.get("api/server", Box::new(note));
    }

    pub(super) fn watch_server(&'static self, now_ms: f64) {
        if self.link() == Link::Offline && now_ms >= self.server.next_probe_ms.get() {
            self.probe_server();
        }
    }

    fn announce_server(&'static self) {
        let watchers = self.server.watchers.borrow().clone();
        watchers.iter().for_each(|watcher| watcher(self));
        if let Some(screen) = self.screen() {
            screen.server_changed();
        }
    }
}
