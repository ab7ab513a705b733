//! The palette, and its variants under a light or for a costume.

use crate::draw::paint::Colour;

const PALETTE: [u32; 128] = include!(concat!(env!("OUT_DIR"), "/palette.rs"));

/// Four palette characters, from dark to light.
pub type Ramp = [u8; 4];

/// The colour that a character stands for in `palette.txt`.
pub fn colour(character: u8) -> Colour {
    Colour(PALETTE[usize::from(character)])
}

/// The colour that each palette character is painted in.
#[derive(Clone)]
pub struct Palette([Colour; 128]);

impl Palette {
    pub fn plain() -> Self {
        Self::changed(&|colour| colour)
    }

    pub fn changed(change: &dyn Fn(Colour) -> Colour) -> Self {
        let mut colours = [Colour::CLEAR; 128];
        for (character, colour) in (0..).zip(&mut colours) {
            *colour = change(self::colour(character));
        }
        Self(colours)
    }

    /// Paints each of the characters `from` in the colour of its partner in `to`.
    pub fn swapped(&self, from: &[u8], to: &[u8]) -> Self {
        let mut swapped = self.clone();
        for (&from, &to) in from.iter().zip(to) {
            swapped.0[usize::from(from)] = self.colour(to);
        }
        swapped
    }

    /// Fills in the palette's stand-in colours.
    pub fn with(&self, ramp: Ramp) -> Self {
        self.swapped(b"WXYZ", &ramp)
    }

    pub fn colour(&self, character: u8) -> Colour {
        self.0[usize::from(character)]
    }
}
