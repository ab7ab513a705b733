//! The editor's dialogs. Each shows plain data, and sends actions.

mod files;
mod findings;
mod help;
mod publish;
mod setup;

pub use files::{files, text};
pub use findings::findings;
pub use help::help;
pub use publish::{PublishDialog, cannot_publish};
pub use setup::setup;
