// TEMPORARY: until `app.records` lands. Core: delete this file and revert the commit that added it.
#![allow(dead_code, unused_imports)]
use crate::app::{App, Link, Track};
use crate::platform::{device, property, window};
use crate::play::Ghost;
pub use crate::records::{Receipt, medal_icon};
use crate::ui::{self, Changes, El, el};
pub use crate::widgets::*;
use flagrush_shared::{course::Course, keys::Tape, run::Run, search::Medals};
pub struct Records {
    app: &'static App,
    pub changes: Changes,
}
impl Records {
    pub fn of(app: &'static App) -> &'static Self {
        crate::services::leak(Self {
            app,
            changes: Changes::default(),
        })
    }
    pub fn submit(&self, id: &str, run: &Run, tape: &Tape) -> Receipt {
        crate::records::submit(self.app, id, run, tape)
    }
    pub fn best(&self, course: &Course) -> Option<u32> {
        crate::records::best(self.app, course)
    }
    pub fn best_distance(&self, course: &Course) -> Option<u32> {
        crate::records::best_distance(self.app, course)
    }
    pub fn ghost(
        &self,
        course: &Course,
        run: Option<&str>,
        reply: crate::services::Reply<Option<Ghost>>,
    ) {
        crate::records::ghost(self.app, course, run, reply)
    }
    pub fn own_ghost(&self, course: &Course) -> Option<Ghost> {
        let found = std::rc::Rc::new(std::cell::Cell::new(None));
        let into = found.clone();
        self.ghost(
            course,
            None,
            Box::new(move |ghost| into.set(ghost.ok().flatten())),
        );
        found.take()
    }
    pub fn acknowledge_notice(&self) {}
}
pub fn medals(track: &Track) -> Option<Medals> {
    Some(Medals::from_route(
        Run::replay(Course::Level(track.level.clone()), track.route.as_ref()?).time_ms()?,
    ))
}
pub fn receipt(records: &Records, receipt: &Receipt) -> El {
    receipt.el(records.app)
}
pub fn posting_notice(records: &Records) -> El {
    crate::records::notice(records.app)
}
pub fn medal_badge(records: &Records, track: &Track) -> Option<El> {
    crate::records::medal_badge(records.app, track)
}
pub fn next_medal_line(records: &Records, track: &Track) -> Option<El> {
    crate::records::next_medal_line(records.app, track)
}
/// How to keep the game on this device.
pub fn offline(app: &'static App) -> El {
    let has_worker = property(&window().navigator(), "serviceWorker").is_object();
    let is_file = device::root().get_attribute("data-exported").as_deref() == Some("file");
    let state = match (is_file, has_worker) {
        (true, _) => "This file is the whole solo game. Keep it anywhere.",
        (_, true) => "After one visit the game loads and plays without the server.",
        (_, false) => {
            "At this address the browser cannot keep the game. Download it as one file instead."
        }
    };
    let install = app.install_offer.borrow().is_some().then(|| {
        ui::button("Install as an app", move || {
            device::call(&app.install_offer.take().unwrap_or_default(), "prompt")
        })
    });
    let on_iphone = "To install it, tap Share and then Add to Home Screen. That also stops Safari from clearing your progress.";
    let download = match app.link() {
        _ if is_file => None,
        Link::Offline => Some(ui::note("The download will be back when the server is.")),
        _ => Some(
            el("a", "button")
                .attr("href", "flagrush.html")
                .flag("download", true)
                .text("Download for offline play"),
        ),
    };
    let section = ui::stack(vec![ui::heading("Offline"), ui::note(state)]);
    section
        .maybe(device::is_ios_browser_tab().then(|| ui::text(on_iphone)))
        .maybe(install)
        .maybe(download)
}
