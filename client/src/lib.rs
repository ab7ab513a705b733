//! The Flagrush page: its screens, and all that they are built from.

mod app;
mod audio;
mod draw;
mod editor;
mod events;
mod input;
mod navigation;
mod platform;
mod play;
mod records;
mod room;
mod screens;
mod services;
mod ui;
mod widgets;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    app::App::start(screens::open);
}
