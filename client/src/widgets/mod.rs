//! Views that several screens share. Each is handed the services that it reads.

mod backdrop;
pub mod hud;
mod run_view;
mod settings_controls;

pub use backdrop::MenuBackdrop;
pub use run_view::RunView;
pub use settings_controls::{full_screen_button, setting_switch, sound_controls};
