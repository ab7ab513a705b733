//! The art in `static/art` as data: the palette, sprites, themes and the hero's parts.

pub mod hero_sheet;
mod icon;
mod looks;
mod palette;
mod sprite;
mod theme;

pub use icon::Icon;
pub use looks::{EMOTES, LOOKS, Look};
pub use palette::{Palette, colour};
pub use sprite::*;
pub use theme::{Layer, LayerStroke, Shape, ThemeArt};
