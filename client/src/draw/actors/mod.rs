//! Draws creatures, monsters, items and projectiles.

mod boss;
mod clips;
mod drawer;
mod interpolator;
mod sprites;
#[cfg(test)]
mod tests;

pub use interpolator::ActorInterpolator;
pub use sprites::portrait;
