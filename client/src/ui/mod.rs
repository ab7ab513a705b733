//! The kit that every menu is built from.
//!
//! It wraps dominator in functions that are not generic, so that each is in the wasm once. Text
//! only ever enters the page as text nodes. `static/styles/base*.css` has the styles.

mod controls;
mod element;
pub mod focus;
mod format;
mod layout;
mod overlay;
mod slot;

pub use controls::{button, copy_field, link, primary, select, slider, tabs, text_field, toggle};
pub use element::{El, el};
pub use format::{gap, ordinal, time};
pub use layout::{heading, icon, name, note, page, panel, picture, row, stack, text};
pub use overlay::{close_dialog, confirm, dialog, is_dialog_open, overlays, toast, warn};
pub use slot::{Label, Slot};
