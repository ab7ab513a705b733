//! The keys held on one tick, and on every tick of a run.

mod held;
mod tape;
mod text;

pub use held::Keys;
pub use tape::{MAX_RUN_TICKS, Stretch, Tape};
pub use text::{KeysError, KeysProblem, MAX_KEYS_TEXT_BYTES};
pub(crate) use text::{header, lines};
