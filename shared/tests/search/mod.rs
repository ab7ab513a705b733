//! The checker, the bots and the built-in levels.
