//! The rules of Flagrush.
