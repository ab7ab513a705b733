//! Colours, and the palette as a light or a costume changes it.

use crate::draw::art;

/// RGBA, with red in the lowest byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub u32);

/// Four palette characters, from dark to light.
pub type Ramp = [u8; 4];

impl Colour {
    pub const CLEAR: Self = Self(0);

    /// Moves part of the way to another colour, and keeps its own opacity.
    pub fn mix(self, other: Self, percent: i32) -> Self {
        let (mut own, other) = (self.0.to_le_bytes(), other.0.to_le_bytes());
        for channel in 0..3 {
            let from = i32::from(own[channel]);
            own[channel] = (from + (i32::from(other[channel]) - from) * percent / 100) as u8;
        }
        Self(u32::from_le_bytes(own))
    }

    pub fn faded(self, opacity_percent: i32) -> Self {
        Self(self.0 & 0xff_ffff | (self.alpha() * opacity_percent as u32 / 100) << 24)
    }

    /// As seen under a coloured light.
    pub fn lit_by(self, light: Self) -> Self {
        let (mut own, light) = (self.0.to_le_bytes(), light.0.to_le_bytes());
        for channel in 0..3 {
            own[channel] = (u32::from(own[channel]) * u32::from(light[channel]) / 255) as u8;
        }
        Self(u32::from_le_bytes(own))
    }

    pub fn alpha(self) -> u32 {
        self.0 >> 24
    }

    /// Laid on top of another colour.
    pub fn over(self, under: Self) -> Self {
        let showing = under.alpha() * (255 - self.alpha()) / 255;
        if showing == 0 {
            return self;
        }
        let alpha = self.alpha() + showing;
        Self(self.mix(under, (showing * 100 / alpha) as i32).0 & 0xff_ffff | alpha << 24)
    }
}

/// The colour that each palette character is painted in.
#[derive(Clone)]
pub struct Ink([Colour; 128]);

impl Ink {
    pub fn plain() -> Self {
        Self::changed(&|colour| colour)
    }

    pub fn changed(change: &dyn Fn(Colour) -> Colour) -> Self {
        let mut colours = [Colour::CLEAR; 128];
        for (character, colour) in (0..).zip(&mut colours) {
            *colour = change(art::colour(character));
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
