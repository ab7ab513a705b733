//! State that outlives a screen. Each service lives as long as the page and is passed as a
//! `&'static` reference. Those whose state changes have a `changes` field to subscribe to.

mod api;
mod display;
mod installer;
mod levels;
mod preferences;
mod profile;

pub use crate::ui::ChangeNotifier;
pub use api::{Api, Reply, ServerStatus};
pub use display::Display;
pub use installer::Installer;
pub use levels::Levels;
pub use preferences::{Preferences, Settings};
pub use profile::{Player, Profile};

/// Keeps a value for the life of the page.
pub fn leak<T>(service: T) -> &'static T {
    Box::leak(Box::new(service))
}
