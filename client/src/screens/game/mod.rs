//! The screens of solo games: campaign, time trial and endless.
//!
//! Each holds a `SoloGame`, which shows a `GameState`, and implements `GameScreen` to say what
//! happens when its run starts, halts or is retried.

pub mod campaign;
pub mod endless;
mod opponent;
mod panels;
mod screen;
mod solo_game;
mod splits;
mod state;
mod targets;
pub mod trial;

pub use panels::themed_thumbnail;
pub use trial::TimeTrials;
