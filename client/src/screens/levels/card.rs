//! A published level's card in the gallery.

use flagrush_shared::level::CatalogEntry;
use flagrush_shared::protocol::api::PublishedLevel;

use super::parts::LevelServices;
use crate::draw::pictures;
use crate::platform::http::{RequestError, escape};
use crate::ui::{self, El, Slot, el};
use crate::widgets;

/// Its picture and medal need the level's file. If that cannot be fetched, it does without them.
pub fn card(services: LevelServices, level: &PublishedLevel) -> El {
    let (picture, medal) = (Slot::default(), Slot::default());
    let finishers = match level.finishers {
        0 => String::new(),
        1 => ", 1 finisher".into(),
        count => format!(", {count} finishers"),
    };
    let facts = format!("{} s{finishers} ", ui::time(level.time_ms));
    let card = ui::link("", &format!("level/{}", escape(&level.id)))
        .class_if(level.yours, "yours")
        .child(el("div", "snapshot").child(picture.el()))
        .child(ui::name(&level.name))
        .child(widgets::byline(level))
        .child(ui::note(&facts).child(medal.el()));
    let reply = move |entry: Result<CatalogEntry, RequestError>| {
        if let Ok(entry) = entry {
            picture.set(ui::picture(pictures::thumbnail(entry.level.main()), ""));
            medal.set(el("span", "").maybe(widgets::medal_badge(services.records, &entry)));
        }
    };
    services.levels.find(&level.id, Box::new(reply));
    card
}
