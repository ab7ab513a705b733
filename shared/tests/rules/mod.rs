//! The rules of play.

mod creatures;
mod endless;
mod fixture;
mod golden;
mod hunter;
mod keys_text;
mod level_files;
mod modes;
mod physics;
mod pipes;
mod power_ups;
mod rewinding;
