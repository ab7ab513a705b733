//! Paints the backdrop's images: the sky, and each parallax layer from its strokes.

mod air;
mod buildings;
mod images;
mod land;
mod painter;
mod strokes;

pub use images::{BackdropImages, FADE_ROW, HORIZON, PaintedLayer};
pub use painter::{LAYER_HEIGHT, LAYER_WIDTH};
