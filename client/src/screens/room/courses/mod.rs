//! What will be raced, and the ways to choose it.

mod ballot;
mod cards;
mod options;
mod picker;
mod playlist;

pub use ballot::BallotView;
pub use cards::card;
pub use options::{CourseOption, chosen};
pub use picker::picker_button;
