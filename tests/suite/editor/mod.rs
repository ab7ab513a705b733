//! The level editor, sharing, the playtest bot, and the page that documents them.

mod drafts;
mod editing;
mod gallery;
mod layout;
mod manual;
mod page;
mod playtest;
mod sharing;
