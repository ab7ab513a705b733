//! The trap cup's rules: its pieces, where they may go, whom they catch, and what that scores.
//!
//! Nothing here knows who built what. A piece is known by its index among those placed.

mod blame;
mod bot_builder;
mod course;
mod fairness;
mod offers;
mod piece;
mod score;
mod site;
mod trail;

pub use blame::CatchWatcher;
pub use bot_builder::bot_placement;
pub use course::{STARTING_COURSES, TrapCourse};
pub use fairness::{FairCourse, FairnessCheck, MAX_CHECK_TICKS};
pub use offers::{OFFERED_PIECES, offer};
pub use piece::{Mount, Piece, Placed, Role};
pub use score::{MAX_SCORING_CATCHES, TrapScore};
pub use site::{CLEAR_COLUMNS, Rejection};
pub use trail::{MAX_TRAIL_POINTS, Trail};
