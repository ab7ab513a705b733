//! The rules of play.

mod creatures;
mod endless;
mod fixture;
mod golden;
mod hunter;
mod keys_text;
mod late_jump;
mod level_files;
mod modes;
mod party;
mod physics;
mod pipes;
mod power_ups;
mod rewinding;
mod speed_tiles;
