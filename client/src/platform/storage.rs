//! Versioned values in localStorage, each kept as `{"version": N, "data": ...}`.
//!
//! When storage is blocked or full, or holds something unreadable, values live in memory until the
//! page closes, and what was stored is left alone.

use std::cell::{Cell, RefCell};

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use super::{json_text, property, set_property, to_js, window};

/// Where a module keeps its value. New fields with `#[serde(default)]` need no new version.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub name: &'a str,
    pub version: u32,
}

impl Key<'_> {
    fn item(self) -> String {
        format!("flagrush.{}", self.name)
    }
}

/// A value that is not in the browser's storage.
struct Stray {
    name: String,
    data: JsValue,
    /// What is stored under this name could not be read, so it must not be overwritten.
    unreadable: bool,
}

pub struct Storage {
    local: Option<web_sys::Storage>,
    strays: RefCell<Vec<Stray>>,
    failing: Cell<bool>,
}

impl Storage {
    pub fn open() -> Self {
        let local = window().local_storage().ok().flatten();
        Self {
            failing: Cell::new(local.is_none()),
            local,
            strays: RefCell::default(),
        }
    }

    /// Whether something is not being saved.
    pub fn is_failing(&self) -> bool {
        self.failing.get()
    }

    /// Reads afresh, so that load, change and save keeps what another tab wrote.
    pub fn load<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let value = serde_wasm_bindgen::from_value(self.read(key)?).ok();
        if value.is_none() {
            self.keep_in_memory(key, JsValue::UNDEFINED, true);
        }
        value
    }

    /// Returns whether the value will outlive the page.
    pub fn save<T: Serialize>(&self, key: Key, value: &T) -> bool {
        self.write(key, to_js(value))
    }

    pub fn remove(&self, key: Key) {
        self.forget_stray(key);
        if let Some(local) = &self.local {
            let _ = local.remove_item(&key.item());
        }
    }

    fn read(&self, key: Key) -> Option<JsValue> {
        if let Some(stray) = self
            .strays
            .borrow()
            .iter()
            .find(|stray| stray.name == key.name)
        {
            return Some(stray.data.clone()).filter(|data| !data.is_undefined());
        }
        let text = self.local.as_ref()?.get_item(&key.item()).ok()??;
        let stored = js_sys::JSON::parse(&text).unwrap_or_default();
        if property(&stored, "version").as_f64() != Some(key.version.into()) {
            self.keep_in_memory(key, JsValue::UNDEFINED, true);
            return None;
        }
        Some(property(&stored, "data"))
    }

    fn write(&self, key: Key, data: JsValue) -> bool {
        // Reading first finds out whether what is there may be replaced.
        self.read(key);
        let unreadable = self
            .strays
            .borrow()
            .iter()
            .any(|stray| stray.name == key.name && stray.unreadable);
        let stored = js_sys::Object::new();
        set_property(&stored, "version", &key.version.into());
        set_property(&stored, "data", &data);
        let local = self.local.as_ref().filter(|_| !unreadable);
        let saved =
            local.is_some_and(|local| local.set_item(&key.item(), &json_text(&stored)).is_ok());
        if saved {
            self.forget_stray(key);
        } else {
            self.keep_in_memory(key, data, unreadable);
        }
        saved
    }

    fn keep_in_memory(&self, key: Key, data: JsValue, unreadable: bool) {
        self.failing.set(true);
        self.forget_stray(key);
        self.strays.borrow_mut().push(Stray {
            name: key.name.into(),
            data,
            unreadable,
        });
    }

    fn forget_stray(&self, key: Key) {
        self.strays
            .borrow_mut()
            .retain(|stray| stray.name != key.name);
    }
}
