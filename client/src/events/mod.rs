//! Sends keys, touches and gamepad buttons to the run, the menus or the screen's shortcuts.

mod dispatcher;
mod gamepad;
mod keyboard;
mod menus;
mod pointer;

pub use dispatcher::Dispatcher;
