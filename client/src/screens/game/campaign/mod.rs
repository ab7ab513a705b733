//! A campaign: a world's levels in order, for score, on three lives.

mod progress;
mod save;
mod screen;
mod start;
mod story;

pub use progress::Progress;
pub use save::SaveSlot;
pub use screen::open;
pub use start::CampaignStarter;
pub use story::world_name;
