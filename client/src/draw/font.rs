//! The display font, for the page's headings and figures.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    type FontFace;

    #[wasm_bindgen(constructor)]
    fn new(family: &str, source: &js_sys::Uint8Array) -> FontFace;

    #[wasm_bindgen(js_namespace = ["document", "fonts"], js_name = add)]
    fn add_font(font: &FontFace);
}

/// Makes the family "Flagrush Pixel" available to CSS, with no request of its own.
pub fn install_font() {
    let source: &[u8] = include_bytes!("../../../static/art/pixel.woff2");
    add_font(&FontFace::new("Flagrush Pixel", &source.into()));
}
