//! The browser's offer to install the game as an app.

use std::cell::RefCell;

use wasm_bindgen::JsValue;

use crate::platform::{device, listen, window};
use crate::ui::ChangeNotifier;

#[derive(Default)]
pub struct Installer {
    pub changes: ChangeNotifier,
    /// The `beforeinstallprompt` event, which can be used once.
    offer: RefCell<Option<JsValue>>,
}

impl Installer {
    pub fn start(&'static self) {
        let keep_offer = move |event: &web_sys::Event| {
            event.prevent_default();
            self.offer.replace(Some(event.into()));
            self.changes.notify();
        };
        listen(&window(), "beforeinstallprompt", Box::new(keep_offer)).forget();
    }

    pub fn can_install(&self) -> bool {
        self.offer.borrow().is_some()
    }

    pub fn install(&self) {
        device::call(&self.offer.take().unwrap_or_default(), "prompt");
        self.changes.notify();
    }
}
