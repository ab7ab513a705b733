//! The Flagrush page.
