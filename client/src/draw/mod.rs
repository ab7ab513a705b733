//! Draws the world on a canvas, and makes the pictures that menus show. `docs/art.md` has the design.

mod actors;
mod art;
mod backdrop;
mod camera;
mod cast;
mod effects;
mod endless;
mod font;
mod hero;
mod looks;
mod paint;
mod particles;
mod pen;
mod picture;
pub mod pictures;
mod plan;
mod racers;
mod scene;
mod setting;
mod sheets;
mod stage;
mod surface;
mod tags;
mod terrain;
mod window;

pub use font::install_font;
pub use hero::FINISH_MS;
pub use looks::{EMOTES, LOOKS, Look};
pub use plan::View;
pub use scene::{Rival, Scene};
pub use stage::Stage;
