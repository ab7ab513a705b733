//! Playing a run on the page: the pieces that solo games, rooms, replays and the editor share.

mod ghost;
mod presenter;
mod recorded_run;

pub use ghost::{Ghost, GhostPlayback};
pub use presenter::Presenter;
#[cfg(test)]
pub use recorded_run::tests::short_level;
pub use recorded_run::{Playback, RecordedRun};
