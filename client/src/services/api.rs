//! Requests to the server, and whether it can be reached.

use std::cell::{Cell, Ref, RefCell};

use flagrush_shared::backoff::Backoff;
use flagrush_shared::course::endless;
use flagrush_shared::protocol::api::ServerInfo;
use gloo_timers::callback::Timeout;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use super::profile::Profile;
use crate::platform::http::{self, RequestError};
use crate::platform::{self, device, listen, window};
use crate::ui::ChangeNotifier;

const FIRST_PROBE_DELAY_MS: u32 = 1000;
const LONGEST_PROBE_DELAY_MS: u32 = 15_000;
/// After this, a server that has not answered no longer holds up the daily run.
const AWAIT_DAY_MS: u32 = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServerStatus {
    /// Also assumed until a request fails.
    Online,
    /// The page keeps probing, and is online again as soon as the server answers.
    Offline,
    /// This is an exported copy, which has no server and sends nothing.
    Exported,
}

impl ServerStatus {
    /// What to tell a player who tries something that needs the server. None while online.
    pub fn unavailable_reason(self) -> Option<&'static str> {
        match self {
            Self::Online => None,
            Self::Offline => Some(
                "This needs the server, which cannot be reached. It will be back when the server is.",
            ),
            Self::Exported => Some("This needs a server, and this is an offline copy of the game."),
        }
    }
}

/// Receives a request's result: always later, perhaps when another screen is showing.
pub type Reply<T> = Box<dyn FnOnce(Result<T, RequestError>)>;

pub struct Api {
    /// Fires when the status, the server's information or its day has changed.
    pub changes: ChangeNotifier,
    profile: &'static Profile,
    status: Cell<ServerStatus>,
    info: RefCell<Option<ServerInfo>>,
    /// How far the server's clock is ahead of the device's.
    clock_offset_seconds: Cell<f64>,
    is_awaiting_first_answer: Cell<bool>,
    is_probing: Cell<bool>,
    probe_backoff: RefCell<Backoff>,
    probe_timer: RefCell<Option<Timeout>>,
}

impl Api {
    pub fn new(profile: &'static Profile) -> Self {
        let status = if device::root().has_attribute("data-exported") {
            ServerStatus::Exported
        } else {
            ServerStatus::Online
        };
        Self {
            changes: ChangeNotifier::default(),
            profile,
            status: Cell::new(status),
            info: RefCell::default(),
            clock_offset_seconds: Cell::new(0.0),
            is_awaiting_first_answer: Cell::new(status == ServerStatus::Online),
            is_probing: Cell::new(false),
            probe_backoff: RefCell::new(Backoff::new(
                FIRST_PROBE_DELAY_MS,
                LONGEST_PROBE_DELAY_MS,
                platform::random(),
            )),
            probe_timer: RefCell::default(),
        }
    }

    /// Probes now, and whenever the network or the player comes back.
    pub fn start(&'static self) {
        listen(&window(), "online", Box::new(|_| self.probe())).forget();
        device::on_visible(Box::new(|| self.probe())).forget();
        Timeout::new(AWAIT_DAY_MS, || self.stop_awaiting_day()).forget();
        self.probe();
    }

    pub fn status(&self) -> ServerStatus {
        self.status.get()
    }

    /// Whether the page is the single-file copy, which never has a server.
    pub fn is_exported(&self) -> bool {
        self.status() == ServerStatus::Exported
    }

    /// The answer to the latest probe that succeeded, without its time.
    pub fn info(&self) -> Ref<'_, Option<ServerInfo>> {
        self.info.borrow()
    }

    /// The UTC day, counted from 1970: the server's, or the device's until the server has answered.
    pub fn today(&self) -> u32 {
        self.day_before(0)
    }

    /// The UTC day that it was this long ago.
    pub fn day_before(&self, ms: u32) -> u32 {
        let seconds = (js_sys::Date::now() - f64::from(ms)) / 1000.0;
        endless::daily_seed((seconds + self.clock_offset_seconds.get()) as u64)
    }

    /// Whether the page has just opened, and [`today`](Self::today) is about to be corrected.
    pub fn is_awaiting_first_answer(&self) -> bool {
        self.is_awaiting_first_answer.get()
    }

    /// The link to give to a friend for one of the page's addresses.
    pub fn shareable(&self, address: &str) -> String {
        let invite_url = (self.info().as_ref()).and_then(|info| info.invite_url.clone());
        http::absolute(&format!("{}#{address}", invite_url.unwrap_or_default()))
    }

    /// Asks for `path` as the current player.
    pub fn get<T: DeserializeOwned + 'static>(&'static self, path: &str, reply: Reply<T>) {
        self.send("GET", path, &(), reply);
    }

    /// Like [`get`](Self::get), with a method and a JSON body. `()` stands for no body or answer.
    pub fn send<T: DeserializeOwned + 'static>(
        &'static self,
        method: &str,
        path: &str,
        body: &impl Serialize,
        reply: Reply<T>,
    ) {
        self.send_as(&self.profile.secret(), method, path, body, reply);
    }

    /// Like [`send`](Self::send), as whoever has `secret`.
    pub fn send_as<T: DeserializeOwned + 'static>(
        &'static self,
        secret: &str,
        method: &str,
        path: &str,
        body: &impl Serialize,
        reply: Reply<T>,
    ) {
        self.request(method, path, secret, platform::to_js(body), decoding(reply));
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
            if self.is_exported() {
                return reply(Err(RequestError::Unreachable));
            }
            let response = http::fetch(&method, &path, &secret, &body).await;
            let status = if matches!(response.body, Err(RequestError::Unreachable)) {
                self.schedule_probe(response.retry_after_ms);
                ServerStatus::Offline
            } else {
                ServerStatus::Online
            };
            let has_changed = self.status.replace(status) != status;
            reply(response.body);
            if has_changed {
                self.changes.notify();
            }
        });
    }

    /// Checks now whether the server is there, as after a socket fails.
    pub fn probe(&'static self) {
        if self.is_probing.replace(true) {
            return;
        }
        self.probe_timer.take();
        let on_answer = move |answer: Result<ServerInfo, RequestError>| {
            self.is_probing.set(false);
            match answer {
                Ok(info) => self.set_info(info),
                Err(error @ RequestError::Refused { .. }) if error.is_temporary() => {
                    self.schedule_probe(error.retry_after_ms())
                }
                // `request` schedules the next probe for an unreachable server.
                Err(_) => {}
            }
            self.stop_awaiting_day();
        };
        self.get("api/server", Box::new(on_answer));
    }

    fn schedule_probe(&'static self, retry_after_ms: Option<u32>) {
        let mut timer = self.probe_timer.borrow_mut();
        if timer.is_none() || retry_after_ms.is_some() {
            let mut backoff = self.probe_backoff.borrow_mut();
            let delay_ms = backoff.next_delay_ms(retry_after_ms);
            *timer = Some(Timeout::new(delay_ms, || {
                self.probe_timer.take();
                self.probe();
            }));
        }
    }

    fn set_info(&self, mut info: ServerInfo) {
        self.probe_backoff.borrow_mut().reset();
        let (day_before, now_seconds) = (self.today(), std::mem::take(&mut info.now_seconds));
        self.clock_offset_seconds
            .set(now_seconds as f64 - js_sys::Date::now() / 1000.0);
        let info_before = self.info.replace(Some(info));
        if self.is_awaiting_first_answer.take()
            || info_before != *self.info()
            || day_before != self.today()
        {
            self.changes.notify();
        }
    }

    fn stop_awaiting_day(&self) {
        if self.is_awaiting_first_answer.take() {
            self.changes.notify();
        }
    }
}

fn decoding<T: DeserializeOwned + 'static>(reply: Reply<T>) -> Reply<JsValue> {
    let decode = |json| {
        let garbled = || RequestError::invalid("The server's answer made no sense. Try a reload.");
        serde_wasm_bindgen::from_value(json)
            .ok()
            .ok_or_else(garbled)
    };
    Box::new(move |answer| reply(answer.and_then(decode)))
}
