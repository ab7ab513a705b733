//! Copying, also on plain http, where there is no `navigator.clipboard`.

use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlInputElement;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = document, js_name = execCommand)]
    fn exec_command(command: &str) -> bool;
}

/// Selects the field's text and copies it. If the browser refuses, the text stays selected.
pub fn copy(field: &HtmlInputElement) -> bool {
    let _ = field.focus();
    field.select();
    exec_command("copy")
}
