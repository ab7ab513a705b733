//! Every screen, and the address that leads to it.

mod bridge; // TEMPORARY
mod dead_end;
pub mod editor;
pub mod game;
pub mod levels;
pub mod profile;
pub mod replay;
pub mod room;
pub mod scores;
mod settings;
mod solo;
mod title;

use std::rc::Rc;

pub use game::trial;

use crate::app::{App, Screen};
use crate::audio::Music;

/// Each screen is given the first part of the address, and whatever follows its slash.
pub fn open(app: &'static App, address: &str) -> Rc<dyn Screen> {
    let (head, rest) = address.split_once('/').unwrap_or((address, ""));
    let open = match head {
        "" => title::open,
        "solo" => solo::open,
        "trial" => trial::open,
        "endless" | "daily" => game::endless::open,
        "room" | "bots" => room::open,
        "scores" => scores::open,
        "replay" => replay::open,
        "profile" => profile::open,
        "editor" => editor::open,
        "levels" | "level" => levels::open,
        "settings" => settings::open,
        _ => game::campaign::open,
    };
    app.audio.play_music(Music::Title);
    open(app, head, rest)
}
