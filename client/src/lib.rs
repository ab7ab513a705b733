//! The Flagrush page. Each module uses only those listed before it in `docs/architecture.md`.

pub mod app;
pub mod audio;
pub mod draw;
pub mod editor;
pub mod input;
pub mod platform;
pub mod play;
pub mod records;
pub mod screens;
pub mod ui;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    let app = app::App::start(screens::open);
    records::start(app);
}
