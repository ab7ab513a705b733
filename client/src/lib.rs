//! The Flagrush page: its screens, and all that they are built from.

mod app;
mod audio;
mod draw;
mod editor;
mod input;
mod platform;
mod play;
mod records;
mod screens;
mod ui;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    let app = app::App::start(screens::open);
    records::start(app);
}
