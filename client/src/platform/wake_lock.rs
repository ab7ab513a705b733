//! Keeping the screen awake. Browsers allow it only on https and localhost.

use std::cell::Cell;
use std::rc::{Rc, Weak};

use gloo_events::EventListener;
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::device;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "wakeLock"], js_name = request)]
    fn request_wake_lock(kind: &str) -> Result<Promise, JsValue>;
}

/// Keeps the screen awake until it is dropped.
#[must_use]
pub struct WakeLock {
    _sentinel: Rc<Cell<Option<Sentinel>>>,
    _on_visible: EventListener,
}

/// A `WakeLockSentinel`, released on drop.
struct Sentinel(JsValue);

impl Drop for Sentinel {
    fn drop(&mut self) {
        device::call(&self.0, "release");
    }
}

impl WakeLock {
    pub fn hold() -> Self {
        let sentinel = Rc::default();
        let holder = Rc::downgrade(&sentinel);
        request(holder.clone());
        Self {
            _sentinel: sentinel,
            // The browser releases the lock whenever the page is hidden.
            _on_visible: device::on_visible(Box::new(move || request(holder.clone()))),
        }
    }
}

fn request(holder: Weak<Cell<Option<Sentinel>>>) {
    let Ok(granted) = request_wake_lock("screen") else {
        return;
    };
    spawn_local(async move {
        let sentinel = JsFuture::from(granted).await.ok().map(Sentinel);
        if let Some(holder) = holder.upgrade() {
            holder.set(sentinel);
        }
    });
}
