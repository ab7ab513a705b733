//! What this device and browser can do: full screen, installing, keeping storage.

use std::sync::atomic::{AtomicBool, Ordering};

use gloo_events::EventListener;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};

use super::{document, listen, property, window};

pub fn root() -> web_sys::Element {
    document().document_element().unwrap_throw()
}

pub fn matches_media(query: &str) -> bool {
    window()
        .match_media(query)
        .ok()
        .flatten()
        .is_some_and(|media| media.matches())
}

/// Calls `handler` each time the page comes back into view, until the result is dropped.
pub fn on_visible(handler: Box<dyn Fn()>) -> EventListener {
    let on_change = move |_: &_| {
        if !document().hidden() {
            handler();
        }
    };
    listen(&document(), "visibilitychange", Box::new(on_change))
}

pub fn has_full_screen() -> bool {
    document().fullscreen_enabled()
}

pub fn toggle_full_screen() {
    if document().fullscreen_element().is_some() {
        document().exit_fullscreen();
    } else {
        let _ = root().request_fullscreen();
    }
}

/// Whether this is an iPhone or iPad, the only touch devices with `navigator.standalone`.
pub fn is_ios() -> bool {
    is_standalone().is_some() && window().navigator().max_touch_points() > 0
}

/// Whether this is an iPhone or iPad, and the game was not opened from the Home Screen.
pub fn is_ios_browser_tab() -> bool {
    is_ios() && is_standalone() == Some(false)
}

fn is_standalone() -> Option<bool> {
    property(&window().navigator(), "standalone").as_bool()
}

/// Asks the browser not to clear storage when the disk runs low. Plain http cannot ask.
pub fn ask_to_keep_storage() {
    // Firefox puts the question to the player, so once a visit is enough.
    static HAS_ASKED: AtomicBool = AtomicBool::new(false);
    if !HAS_ASKED.swap(true, Ordering::Relaxed) {
        call(&property(&window().navigator(), "storage"), "persist");
    }
}

/// Calls a method that not every browser has.
pub fn call(object: &JsValue, method: &str) {
    if let Some(function) = property(object, method).dyn_ref::<js_sys::Function>() {
        let _ = function.call0(object);
    }
}
