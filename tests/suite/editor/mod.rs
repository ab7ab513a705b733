//! The level editor, sharing, the playtest bot, and the page that documents them.

mod desk;
mod editing;
mod manual;
mod playtest;
mod sharing;
