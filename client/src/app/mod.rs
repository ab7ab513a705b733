//! What every screen shares, and the loop that drives the current one.

mod backdrop;
mod events;
mod keyboard;
mod levels;
mod player;
mod playtest;
mod router;
mod screen;
mod server;
mod settings;

use std::cell::{Cell, RefCell};

use flagrush_shared::level::Catalog;
use flagrush_shared::sim::Event;
pub use levels::Track;
pub use player::Player;
pub use playtest::{Playtest, RivalState};
pub use screen::{Command, Screen, still, until_server};
pub use server::Link;
pub use settings::Settings;
use wasm_bindgen::{JsCast, JsValue};

use crate::audio::Audio;
use crate::draw::{self, Scene, Stage};
use crate::input::{Device, Input};
use crate::platform::clock::{self, Frame};
use crate::platform::storage::Storage;
use crate::platform::{device, document};
use crate::ui::{self, el};

/// It lives as long as the page, so screens and handlers copy a `&'static App`.
pub struct App {
    /// The canvas that fills the window behind every screen.
    pub stage: RefCell<Stage>,
    pub audio: Audio,
    pub input: Input,
    pub storage: Storage,
    /// The browser's offer to install the game, until it is used.
    pub install_offer: RefCell<Option<JsValue>>,
    player: RefCell<Player>,
    settings: RefCell<Settings>,
    catalog: RefCell<Catalog>,
    server: server::Server,
    router: router::Router,
    backdrop: RefCell<backdrop::Backdrop>,
    reduces_motion: Cell<bool>,
    warned_of_storage: Cell<bool>,
}

impl App {
    /// Builds the page, and shows whatever `open` gives for each address.
    pub fn start(open: router::Open) -> &'static Self {
        std::panic::set_hook(Box::new(|_| {
            ui::warn("Flagrush has run into a fault. Reload the page to go on.")
        }));
        draw::install_font();
        let canvas = el("canvas", "stage").attr("aria-hidden", "true");
        let storage = Storage::open();
        let app: &'static Self = Box::leak(Box::new(Self {
            stage: RefCell::new(Stage::new(canvas.node().unchecked_into())),
            audio: Audio::new(),
            input: Input::default(),
            install_offer: RefCell::default(),
            player: RefCell::new(Player::load(&storage)),
            settings: RefCell::new(Settings::load(&storage)),
            storage,
            catalog: RefCell::new(Catalog::built_in()),
            server: server::Server::new(),
            router: router::Router::new(open),
            backdrop: RefCell::default(),
            reduces_motion: Cell::new(false),
            warned_of_storage: Cell::new(false),
        }));

        document()
            .get_element_by_id("loading")
            .inspect(web_sys::Element::remove);
        for part in [canvas, app.router.el()].into_iter().chain(ui::overlays()) {
            dominator::append_dom(&dominator::body(), part.into_dom());
        }
        app.input
            .set_device(if device::matches_media("(pointer: coarse)") {
                Device::Touch
            } else {
                Device::Keyboard
            });
        app.apply_settings();
        app.listen_to_page();
        app.expose_playtest();
        app.probe_server();
        app.open_address();
        clock::every_frame(|frame| app.frame(frame));
        app
    }

    /// Draws a scene with the particles of `events`, and in silence.
    pub fn draw(&self, scene: Scene, events: &[Event]) {
        let mut stage = self.stage.borrow_mut();
        stage.show(events);
        stage.draw(&Scene {
            reduced_motion: self.reduces_motion(),
            ..scene
        });
    }

    fn frame(&'static self, frame: Frame) {
        self.poll_gamepads();
        self.watch_server(frame.now_ms);
        if let Some(screen) = self.screen() {
            if !self.is_steering() {
                self.input.forget_taps();
            }
            screen.frame(self, frame);
        }
        if self.storage.is_failing() && !self.warned_of_storage.replace(true) {
            ui::warn(
                "Progress is not being saved: this browser's storage is blocked, full or unreadable.",
            );
        }
    }
}
