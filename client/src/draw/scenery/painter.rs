//! What every shape of scenery paints with.

use crate::draw::art::Palette;
use crate::draw::paint::{Bitmap, Colour};
use crate::draw::view_rect::LEVEL_HEIGHT;

/// A layer repeats after this many art pixels, and joins up with itself.
pub const LAYER_WIDTH: i32 = 640;
pub const LAYER_HEIGHT: i32 = LEVEL_HEIGHT;

/// One stroke's colours and numbers, and the layer that it paints on.
pub struct LayerPainter<'a> {
    pub bitmap: &'a mut Bitmap,
    /// The height of the last hills at each x.
    pub floor: &'a mut [i32],
    pub flames: &'a mut Vec<(i32, i32)>,
    pub palette: Palette,
    pub ramp: [Colour; 4],
    pub count: i32,
    pub y: i32,
    pub spread: i32,
    pub size: i32,
}

/// Where one of a stroke's many things goes.
#[derive(Clone, Copy)]
pub struct ShapeInstance {
    pub x: i32,
    pub y: i32,
    pub size: i32,
    pub seed: i32,
}

impl LayerPainter<'_> {
    /// Fills the layer from a row down.
    pub fn band(&mut self, y: i32, colour: Colour) {
        self.bitmap.rect(0, y, LAYER_WIDTH, LAYER_HEIGHT, colour);
    }
}
