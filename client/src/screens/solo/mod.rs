//! "Play solo": each world's campaign and time trials, and the endless modes.

mod cards;
mod screen;
mod tabs;

pub use screen::open;
