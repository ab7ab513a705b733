//! Every screen, and the address that leads to it.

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
use crate::navigation::{Router, static_screen};
use crate::services::Api;
use crate::ui;

/// Each screen is given the first part of the address, and whatever follows its slash.
pub fn open(app: &'static App, address: &str) -> Rc<dyn Screen> {
    let (head, rest) = address.split_once('/').unwrap_or((address, ""));
    if app.api.is_awaiting_day() && depends_on_day(head, rest) {
        return wait_for_day(app.api, app.router);
    }
    app.audio.play_music(Music::Title);
    match head {
        "" => title::open(app, head, rest),
        "solo" => solo::open(app, head, rest),
        "trial" => trial::open(app, head, rest),
        "endless" | "daily" => game::endless::open(app, head, rest),
        "room" | "bots" => room::open(app, head, rest),
        "scores" => scores::open(app, head, rest),
        "replay" => replay::open(app, head, rest),
        "profile" => profile::open(app, head, rest),
        "editor" => editor::open(app, head, rest),
        "levels" | "level" => levels::open(app, head, rest),
        "settings" => settings::open(app, head, rest),
        _ => game::campaign::open(app, head, rest),
    }
}

fn depends_on_day(head: &str, rest: &str) -> bool {
    match head {
        "daily" => true,
        "scores" => rest == "daily",
        "replay" => rest.ends_with("/race"),
        _ => false,
    }
}

/// Shows only the backdrop until the server has said what day it is, or has failed to.
fn wait_for_day(api: &Api, router: &'static Router) -> Rc<dyn Screen> {
    let view = ui::el("div", "slot").keep(api.changes.subscribe(|| router.reload()));
    static_screen("loading", view)
}
