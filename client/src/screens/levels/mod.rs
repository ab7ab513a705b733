//! `#levels` lists the levels published on this server, and `#level/ID` shows one.

mod card;
mod gallery;
mod level_page;
mod parts;
mod place;

use std::rc::Rc;

use crate::app::App;
use crate::navigation::Screen;
use gallery::Gallery;
use level_page::LevelPage;
use parts::LevelServices;

pub fn open(app: &App, head: &str, rest: &str) -> Rc<dyn Screen> {
    let services = LevelServices {
        api: app.api,
        levels: app.levels,
        records: app.records,
        router: app.router,
    };
    match head {
        "level" if !rest.is_empty() => Rc::new(LevelPage::new(services, rest)),
        _ => Rc::new(Gallery::new(services, rest.parse().ok())),
    }
}
