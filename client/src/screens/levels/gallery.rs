//! The published levels, newest first, a page at a time.

use std::rc::Rc;

use flagrush_shared::protocol::api::{LevelList, PublishedLevel};

use super::{byline, trouble};
use crate::app::{App, Playtest, Screen};
use crate::draw::pictures;
use crate::platform::http::{Failure, escape};
use crate::records;
use crate::ui::{self, El, Slot, el};

const PAGE_LEVELS: u32 = 12;

struct Gallery {
    app: &'static App,
    /// From 1.
    page: u32,
    cards: Slot,
}

pub fn open(app: &'static App, page: u32) -> Rc<dyn Screen> {
    Rc::new(Gallery {
        app,
        page: page.clamp(1, u32::MAX / PAGE_LEVELS),
        cards: Slot::default(),
    })
}

impl Screen for Gallery {
    fn view(self: Rc<Self>) -> El {
        self.cards.set(ui::note("Loading…"));
        let make = ui::link("Make a level", "editor")
            .class("primary")
            .focused();
        let intro = ui::row(vec![
            ui::text("Made by players on this server.").class("grow"),
            make,
        ]);
        let page = ui::page("Levels", "", vec![intro, self.cards.el()]).class("wide");
        self.server_changed();
        page
    }

    fn playtest(&self) -> Playtest {
        Playtest::menu("levels")
    }

    fn server_changed(self: Rc<Self>) {
        let gallery = Rc::downgrade(&self);
        let path = format!(
            "api/levels?offset={}&limit={PAGE_LEVELS}",
            (self.page - 1) * PAGE_LEVELS
        );
        self.app.get(
            &path,
            Box::new(move |list| _ = gallery.upgrade().map(|gallery| gallery.show(list))),
        );
    }
}

impl Gallery {
    fn show(&self, list: Result<LevelList, Failure>) {
        self.cards.set(match list {
            Err(failure) => trouble(self.app, &failure),
            Ok(list) if list.total == 0 => {
                ui::text("Nobody has published one yet. Yours can be the first!").class("muted")
            }
            Ok(list) => {
                let cards = el("div", "gallery")
                    .children(list.levels.iter().map(|level| self.card(level)).collect());
                let last_page = list.total.div_ceil(PAGE_LEVELS);
                let turn = |label, page: u32| ui::link(label, &format!("levels/{page}"));
                let newer = (self.page > 1).then(|| turn("Newer", (self.page - 1).min(last_page)));
                let older = (self.page < last_page).then(|| turn("Older", self.page + 1));
                ui::stack(vec![
                    cards,
                    el("nav", "row center").maybe(newer).maybe(older),
                ])
            }
        });
    }

    fn card(&self, level: &PublishedLevel) -> El {
        let (picture, medal) = (Slot::default(), Slot::default());
        let facts = ui::note(&format!(
            "{} columns, {} s ",
            level.columns,
            ui::time(level.time_ms)
        ))
        .child(medal.el());
        let parts = vec![
            el("div", "snapshot").child(picture.el()),
            ui::name(&level.name),
            byline(level),
            facts,
        ];
        let app = self.app;
        app.find_track(
            &level.id,
            Box::new(move |track| {
                // A card does without its picture.
                let Ok(track) = track else { return };
                picture.set(ui::picture(pictures::thumbnail(track.level.main()), ""));
                medal.set(el("span", "").maybe(records::medal_badge(app, &track)));
            }),
        );
        ui::link("", &format!("level/{}", escape(&level.id)))
            .class_if(level.yours, "yours")
            .children(parts)
    }
}
