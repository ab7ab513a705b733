//! The published levels, newest first, a page at a time.

use std::rc::Rc;

use flagrush_shared::level::CatalogEntry;
use flagrush_shared::protocol::api::{LevelList, PublishedLevel};

use super::parts::{LevelServices, byline, error_line};
use crate::draw::pictures;
use crate::navigation::{Playtest, Screen};
use crate::platform::http::{RequestError, escape};
use crate::ui::{self, El, Slot, el};
use crate::widgets;

const PAGE_LEVELS: u32 = 12;

pub struct Gallery {
    services: LevelServices,
    /// From 1.
    page: u32,
    cards: Slot,
}

/// The parts of a card that need the level's file.
#[derive(Clone, Default)]
struct CardDetails {
    picture: Slot,
    medal: Slot,
}

impl Screen for Gallery {
    fn view(self: Rc<Self>) -> El {
        let make = ui::link("Make a level", "editor")
            .class("primary")
            .focused();
        let intro = ui::row(vec![
            ui::text("Made by players on this server.").class("grow"),
            make,
        ]);
        self.cards.set(ui::note("Loading…"));
        let page = ui::page("Levels", "", vec![intro, self.cards.el()]).class("wide");
        self.fetch();
        let api = self.services.api;
        page.keep(api.changes.subscribe(move || self.fetch()))
    }

    fn playtest(&self) -> Playtest {
        Playtest::menu("levels")
    }
}

impl Gallery {
    pub fn new(services: LevelServices, page: u32) -> Self {
        Self {
            services,
            page: page.clamp(1, u32::MAX / PAGE_LEVELS),
            cards: Slot::default(),
        }
    }

    fn fetch(self: &Rc<Self>) {
        let offset = (self.page - 1) * PAGE_LEVELS;
        let gallery = Rc::downgrade(self);
        let reply = move |answer| _ = gallery.upgrade().map(|gallery| gallery.receive(answer));
        let path = format!("api/levels?offset={offset}&limit={PAGE_LEVELS}");
        self.services.api.get(&path, Box::new(reply));
    }

    fn receive(&self, answer: Result<LevelList, RequestError>) {
        let list = match answer {
            Ok(list) => list,
            Err(error) => return self.cards.set(error_line(self.services.api, &error)),
        };
        let details: Vec<_> = list.levels.iter().map(|_| CardDetails::default()).collect();
        self.cards.set(cards(&list, &details, self.page));
        for (level, details) in list.levels.iter().zip(details) {
            self.fetch_details(&level.id, details);
        }
    }

    /// If this fails, the card does without them.
    fn fetch_details(&self, id: &str, CardDetails { picture, medal }: CardDetails) {
        let records = self.services.records;
        let reply = move |entry: Result<CatalogEntry, RequestError>| {
            if let Ok(entry) = entry {
                picture.set(ui::picture(pictures::thumbnail(entry.level.main()), ""));
                medal.set(el("span", "").maybe(widgets::medal_badge(records, &entry)));
            }
        };
        self.services.levels.find(id, Box::new(reply));
    }
}

fn cards(list: &LevelList, details: &[CardDetails], page: u32) -> El {
    if list.total == 0 {
        return ui::text("Nobody has published one yet. Yours can be the first!").class("muted");
    }
    let cards = (list.levels.iter().zip(details)).map(|(level, details)| card(level, details));
    let last_page = list.total.div_ceil(PAGE_LEVELS);
    let link = |label, page: u32| ui::link(label, &format!("levels/{page}"));
    let newer = (page > 1).then(|| link("Newer", (page - 1).min(last_page)));
    let older = (page < last_page).then(|| link("Older", page + 1));
    ui::stack(vec![
        el("div", "gallery").children(cards.collect()),
        el("nav", "row center").maybe(newer).maybe(older),
    ])
}

fn card(level: &PublishedLevel, details: &CardDetails) -> El {
    let facts = format!("{} columns, {} s ", level.columns, ui::time(level.time_ms));
    ui::link("", &format!("level/{}", escape(&level.id)))
        .class_if(level.yours, "yours")
        .child(el("div", "snapshot").child(details.picture.el()))
        .child(ui::name(&level.name))
        .child(byline(level))
        .child(ui::note(&facts).child(details.medal.el()))
}
