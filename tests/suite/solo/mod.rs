//! The solo game, in a real browser.

mod buttons;
mod campaign;
mod determinism;
mod endless;
pub mod helpers;
mod hints;
mod input;
mod menu_guard;
mod menus;
mod pacing;
mod saves;
mod small_screens;
mod storage;
mod tracks;
mod trial;
