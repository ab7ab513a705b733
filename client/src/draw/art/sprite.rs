//! The sprites that `build.rs` makes of `static/art`.

use super::palette::Palette;
use crate::draw::paint::{Bitmap, PLAIN};

include!(concat!(env!("OUT_DIR"), "/sprites.rs"));

/// The palette character of every pixel, frame after frame.
static PIXELS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/pixels"));

/// The frames of one sprite, which stand in a row in the atlas.
struct Strip {
    offset: u32,
    x: u16,
    y: u16,
    width: u8,
    height: u8,
    frames: u8,
    outlined: bool,
}

/// One frame of a named sprite. Each constant in this module is a first frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sprite {
    strip: u8,
    frame: u8,
}

impl Sprite {
    /// The frame with this number, counted round and round.
    pub fn frame(self, number: u32) -> Self {
        let frame = (number % self.frames()) as u8;
        Self { frame, ..self }
    }

    /// How many frames there are.
    pub fn frames(self) -> u32 {
        self.strip().frames.into()
    }

    /// Width and height in art pixels, outline included.
    pub fn size(self) -> (i32, i32) {
        (self.strip().width.into(), self.strip().height.into())
    }

    /// Every frame of every sprite.
    pub fn each(visit: &mut dyn FnMut(Self)) {
        for (strip, Strip { frames, .. }) in (0..).zip(&STRIPS) {
            (0..*frames).for_each(|frame| visit(Self { strip, frame }));
        }
    }

    /// The frame's top left corner in the atlas.
    pub fn atlas_position(self) -> (i32, i32) {
        let &Strip { x, y, width, .. } = self.strip();
        (
            i32::from(x) + i32::from(width) * i32::from(self.frame),
            y.into(),
        )
    }

    pub fn bitmap(self, palette: &Palette) -> Bitmap {
        let &Strip {
            offset, outlined, ..
        } = self.strip();
        let (width, height) = self.size();
        let margin = i32::from(outlined);
        let area = (width - 2 * margin) * (height - 2 * margin);
        let mut next = offset as usize + area as usize * usize::from(self.frame);
        let mut bitmap = Bitmap::new(width, height);
        for y in margin..height - margin {
            for x in margin..width - margin {
                bitmap.set(x, y, palette.colour(PIXELS[next]));
                next += 1;
            }
        }
        if outlined {
            bitmap.outline(palette.colour(b'0'));
        }
        bitmap
    }

    fn strip(self) -> &'static Strip {
        &STRIPS[usize::from(self.strip)]
    }
}

impl Bitmap {
    /// Paints a sprite with its top left corner here.
    pub fn stamp(&mut self, sprite: Sprite, x: i32, y: i32, palette: &Palette) {
        self.blit(&sprite.bitmap(palette), x, y, PLAIN);
    }

    /// Paints a sprite with the middle of its bottom edge here.
    pub fn stand(&mut self, sprite: Sprite, x: i32, y: i32, palette: &Palette) {
        let (width, height) = sprite.size();
        self.stamp(sprite, x - width / 2, y - height, palette);
    }
}
