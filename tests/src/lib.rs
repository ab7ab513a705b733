//! Harnesses that drive the real program.
