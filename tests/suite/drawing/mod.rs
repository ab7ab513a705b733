//! What the canvas shows.
