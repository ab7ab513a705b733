//! The Flagrush server.
