//! One level: ways to play it, its link, its medals and its board.

use std::cell::Cell;
use std::rc::Rc;

use flagrush_shared::protocol::api::PublishedLevel;

use super::{byline, trouble};
use crate::app::{App, Playtest, Screen, Track};
use crate::draw::pictures;
use crate::platform::http::{Failure, escape};
use crate::records;
use crate::screens::scores;
use crate::ui::{self, El, Slot, el};

struct Showcase {
    app: &'static App,
    id: String,
    is_loaded: Cell<bool>,
    view: Slot,
}

pub fn open(app: &'static App, id: &str) -> Rc<dyn Screen> {
    Rc::new(Showcase {
        app,
        id: id.to_owned(),
        is_loaded: Cell::new(false),
        view: Slot::default(),
    })
}

impl Screen for Showcase {
    fn view(self: Rc<Self>) -> El {
        let view = self.view.el();
        self.server_changed();
        view
    }

    fn playtest(&self) -> Playtest {
        Playtest::menu("level")
    }

    fn server_changed(self: Rc<Self>) {
        let showcase = Rc::downgrade(&self);
        self.app.find_track(
            &self.id,
            Box::new(move |track| _ = showcase.upgrade().map(|showcase| showcase.show(track))),
        );
    }
}

impl Showcase {
    fn show(&self, track: Result<Track, Failure>) {
        match track {
            Ok(track) => {
                if !self.is_loaded.replace(true) {
                    self.view.set(self.page(&track));
                }
            }
            Err(_) if self.is_loaded.get() => {}
            Err(failure) => self.view.set(ui::page(
                "Level",
                "levels",
                vec![trouble(self.app, &failure)],
            )),
        }
    }

    fn page(&self, track: &Track) -> El {
        let (app, id) = (self.app, escape(&track.id));
        let (author, removal) = (Slot::default(), Slot::default());
        let picture =
            el("div", "snapshot").child(ui::picture(pictures::thumbnail(track.level.main()), ""));
        let play = ui::link("Play", &format!("trial/{id}"))
            .class("primary")
            .focused();
        let race = ui::link("Race friends", &format!("room/new/{id}")).class("teal");
        let edit = ui::link("Open in editor", &format!("editor/{id}")).class("small");
        let link = ui::copy_field("Link", &app.shareable(&format!("level/{id}")));
        let about = ui::stack(vec![
            picture,
            author.el(),
            ui::row(vec![play, race]),
            ui::row(vec![edit, removal.el()]),
            link,
        ]);
        let board = ui::stack(vec![
            records::medal_shelf(app, track),
            scores::embedded(app, &track.id),
        ]);

        let path = format!("api/levels/{id}");
        let credit = move |level: Result<PublishedLevel, Failure>| {
            let Ok(level) = level else { return };
            author.set(byline(&level));
            if level.yours {
                removal.set(
                    ui::button("Remove", move || confirm_removal(app, path.clone()))
                        .class("small danger"),
                );
            }
        };
        if app.catalog().get(&track.id).is_none() {
            app.get(&format!("api/levels/{id}/about"), Box::new(credit));
        }
        ui::page(
            &track.level.name,
            "levels",
            vec![el("div", "showcase").children(vec![about, board])],
        )
        .class("wide")
    }
}

fn confirm_removal(app: &'static App, path: String) {
    let remove = move || {
        let report = move |removed: Result<(), Failure>| match removed {
            Ok(()) => app.redirect("levels"),
            Err(failure) => ui::toast(failure.message()),
        };
        app.send("DELETE", &path, &(), Box::new(report));
    };
    ui::confirm(
        "Remove this level?",
        "Its link and its board go with it.",
        "Remove",
        Box::new(remove),
    );
}
