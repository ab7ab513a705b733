//! Colours, and how they mix.

/// RGBA, with red in the lowest byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub u32);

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
