//! The level editor's state. Nothing here touches the browser; `screens::editor` shows it.
//!
//! Start at [`Workspace::apply`], which takes an [`Operation`] and says what the page has to do.

mod author_runs;
mod brush;
mod document;
mod grid;
mod history;
mod operation;
mod patch;
mod pointers;
mod publishing;
mod review;
mod shape;
mod stroke;
#[cfg(test)]
mod tests;
mod viewport;
mod workspace;

pub use author_runs::AuthorRuns;
pub use brush::{Brush, PaletteSection};
pub use document::{Change, Document};
pub use history::{MAX_HISTORY_BYTES, Steps};
pub use operation::{Operation, PointerButton};
pub use publishing::PublishState;
pub use review::{Finding, Review, ReviewStatus, Severity};
pub use shape::{MIN_COLUMNS, starter};
pub use stroke::Tool;
pub use viewport::{HEIGHT_PX, TILE_PX, Viewport};
pub use workspace::Workspace;
