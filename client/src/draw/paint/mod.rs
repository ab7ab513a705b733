//! Painting in memory, one art pixel at a time. It happens once for each picture, never for each frame.

mod bitmap;
mod colour;
mod flip;
mod noise;

pub use bitmap::Bitmap;
pub use colour::Colour;
pub use flip::{FLASH, Flip, MIRROR, PLAIN, UPSIDE_DOWN};
pub use noise::{jitter, noise, wave};
