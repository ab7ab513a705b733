//! The device's share sheet. Browsers offer it only on https and localhost.

use js_sys::{Object, Promise};
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{property, set_property, window};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = navigator, js_name = share)]
    fn open_share_sheet(data: &Object) -> Result<Promise, JsValue>;
}

pub fn is_available() -> bool {
    property(&window().navigator(), "share").is_function()
}

/// Opens the share sheet for a link. Call it from a click, or the browser refuses.
pub fn share(title: &str, url: &str) {
    let data = Object::new();
    set_property(&data, "title", &title.into());
    set_property(&data, "url", &url.into());
    if let Ok(shared) = open_share_sheet(&data) {
        // Closing the sheet rejects the promise, which is no error.
        spawn_local(async { _ = JsFuture::from(shared).await });
    }
}
