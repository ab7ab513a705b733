//! The variants in which a sprite can be drawn.

/// Any of the flags below, joined with `|`.
pub type Flip = u8;
pub const PLAIN: Flip = 0;
pub const MIRROR: Flip = 1;
pub const UPSIDE_DOWN: Flip = 2;
/// Nearly white, for the instant of a hit.
pub const FLASH: Flip = 4;
