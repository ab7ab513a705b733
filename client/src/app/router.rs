//! Keeps the screen and the address's `#` part in step.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::JsValue;

use super::{App, Screen};
use crate::platform::window;
use crate::ui::{self, El, Slot, el};

/// Gives the screen for an address, which comes decoded and without its `#`.
pub type Open = fn(&'static App, &str) -> Rc<dyn Screen>;

pub struct Router {
    open: Open,
    screen: RefCell<Option<Rc<dyn Screen>>>,
    view: Slot,
    wipe: Slot,
}

impl Router {
    pub fn new(open: Open) -> Self {
        Self {
            open,
            screen: RefCell::default(),
            view: Slot::default(),
            wipe: Slot::default(),
        }
    }

    pub fn el(&self) -> El {
        el("main", "screen")
            .child(self.wipe.el())
            .child(self.view.el())
    }
}

impl App {
    /// The address now, without its `#`.
    pub fn address(&self) -> String {
        let hash = window().location().hash().unwrap_or_default();
        let encoded = hash.strip_prefix('#').unwrap_or_default();
        js_sys::decode_uri_component(encoded).map_or_else(|_| encoded.into(), String::from)
    }

    /// Opens an address, even the current one, once the running handler has returned.
    pub fn go(&'static self, address: &str) {
        if self.address() == address {
            gloo_timers::callback::Timeout::new(0, || self.open_address()).forget();
        } else {
            let _ = window().location().set_hash(address);
        }
    }

    /// Like [`go`](Self::go), but Back skips the current address.
    pub fn redirect(&'static self, address: &str) {
        self.set_address(address);
        self.go(address);
    }

    /// Changes what a refresh opens, and keeps the screen.
    pub fn set_address(&self, address: &str) {
        if let Ok(history) = window().history() {
            let _ =
                history.replace_state_with_url(&JsValue::NULL, "", Some(&format!("#{address}")));
        }
    }

    /// Shows a screen at the current address, as when what it needs has loaded.
    pub fn show(&self, screen: Rc<dyn Screen>) {
        self.leave_screen();
        self.router.screen.replace(Some(screen.clone()));
        self.router.view.set(screen.view());
    }

    /// Starts the stage afresh, and fades it in from dark.
    pub fn cut(&self) {
        self.stage.borrow_mut().reset();
        self.router.wipe.set(el("div", "wipe"));
    }

    pub(super) fn screen(&self) -> Option<Rc<dyn Screen>> {
        self.router.screen.borrow().clone()
    }

    pub(super) fn open_address(&'static self) {
        self.leave_screen();
        self.show((self.router.open)(self, &self.address()));
    }

    fn leave_screen(&self) {
        let Some(_screen) = self.router.screen.take() else {
            return;
        };
        ui::close_dialog();
        self.router.view.clear();
        self.audio.set_paused(false);
    }
}
