//! One level: ways to play it, its link, its medals and its board.

use std::cell::Cell;
use std::rc::Rc;

use flagrush_shared::level::CatalogEntry;
use flagrush_shared::protocol::api::PublishedLevel;

use super::parts::{LevelServices, error_text};
use crate::draw::pictures;
use crate::navigation::{Playtest, Screen};
use crate::platform::http::{RequestError, escape};
use crate::ui::{self, El, Slot, el};
use crate::widgets;

pub struct LevelPage {
    services: LevelServices,
    id: String,
    is_loaded: Cell<bool>,
    content: Slot,
    author: Slot,
    remove_button: Slot,
}

impl Screen for LevelPage {
    fn view(self: Rc<Self>) -> El {
        self.show_status(ui::note("Loading…"));
        self.fetch_level();
        let (view, api) = (self.content.el(), self.services.api);
        view.keep(api.changes.subscribe(move || self.fetch_level()))
    }

    fn playtest(&self) -> Playtest {
        Playtest::menu("level")
    }
}

impl LevelPage {
    pub fn new(services: LevelServices, id: &str) -> Self {
        Self {
            services,
            id: id.to_owned(),
            is_loaded: Cell::new(false),
            content: Slot::default(),
            author: Slot::default(),
            remove_button: Slot::default(),
        }
    }

    fn fetch_level(self: &Rc<Self>) {
        if !self.is_loaded.get() {
            let page = Rc::downgrade(self);
            let reply = move |answer| _ = page.upgrade().map(|page| page.receive_level(answer));
            self.services.levels.find(&self.id, Box::new(reply));
        }
    }

    fn receive_level(self: &Rc<Self>, answer: Result<CatalogEntry, RequestError>) {
        match answer {
            _ if self.is_loaded.get() => {}
            Err(error) => {
                let message = ui::text(error_text(self.services.api, &error));
                self.show_status(message.attr("role", "status"));
            }
            Ok(entry) => {
                self.is_loaded.set(true);
                self.content.set(self.page(&entry));
                if self.services.levels.is_published(&self.id) {
                    self.fetch_author();
                }
            }
        }
    }

    fn fetch_author(self: &Rc<Self>) {
        let page = Rc::downgrade(self);
        let reply = move |answer: Result<PublishedLevel, RequestError>| {
            if let (Some(page), Ok(level)) = (page.upgrade(), answer) {
                page.show_author(&level);
            }
        };
        let path = format!("api/levels/{}/about", escape(&self.id));
        self.services.api.get(&path, Box::new(reply));
    }

    fn show_status(&self, status: El) {
        self.content.set(ui::page("Level", "levels", vec![status]));
    }

    fn show_author(&self, level: &PublishedLevel) {
        self.author.set(widgets::byline(level));
        if level.yours {
            let (services, level) = (self.services, level.clone());
            let button = ui::button("Remove", move || confirm_removal(services, &level));
            self.remove_button.set(button.class("small danger"));
        }
    }

    fn page(&self, entry: &CatalogEntry) -> El {
        let LevelServices { api, records, .. } = self.services;
        let (id, name) = (escape(&entry.id), &entry.level.name);
        let picture = ui::picture(pictures::thumbnail(entry.level.main()), "");
        let play = ui::link("Play", &format!("trial/{id}"))
            .class("primary")
            .focused();
        let race = ui::link("Race friends", &format!("room/new/{id}")).class("teal");
        let edit = ui::link("Open in editor", &format!("editor/{id}")).class("small");
        let url = api.shareable(&format!("level/{id}"));
        let share = ui::share_button("Share", name, &url).map(|button| button.class("small"));
        // These come later, and must not move the buttons under a finger.
        let credit = el("div", "credit")
            .child(self.author.el())
            .child(self.remove_button.el());
        let about = ui::stack(vec![
            el("div", "snapshot").child(picture),
            credit,
            ui::row(vec![play, race]),
            ui::row(vec![edit]).maybe(share),
            ui::copy_field("Link", &url),
        ])
        .maybe(widgets::local_link_warning(&url));
        let board = ui::stack(vec![
            widgets::medal_list(records, entry),
            widgets::leaderboard(records, &entry.id),
        ]);
        let columns = el("div", "showcase").children(vec![about, board]);
        ui::page(name, "levels", vec![columns]).class("wide")
    }
}

fn confirm_removal(LevelServices { api, router, .. }: LevelServices, level: &PublishedLevel) {
    let path = format!("api/levels/{}", escape(&level.id));
    let remove = move || {
        let address = router.address();
        let reply = move |answer: Result<(), RequestError>| match answer {
            // A 404 means that an earlier try worked, although its answer was lost.
            Ok(()) | Err(RequestError::Refused { status: 404, .. }) => {
                if router.address() == address {
                    router.redirect("levels");
                }
            }
            Err(error) => ui::toast(error.message()),
        };
        api.send("DELETE", &path, &(), Box::new(reply));
    };
    let consequence = if level.shares_board {
        "Its link stops working. Its board stays, because another level here plays the same."
    } else {
        "Its link stops working, and its board is deleted."
    };
    ui::confirm(
        "Remove this level?",
        consequence,
        "Remove",
        Box::new(remove),
    );
}
