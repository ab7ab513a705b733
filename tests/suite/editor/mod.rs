//! Making and sharing levels.
