// TEMPORARY: the old interface, until every screen has moved to `Records` and `widgets`.
use flagrush_shared::{course::Course, keys::Tape, run::Run, search::Medal};

use super::Receipt;
use crate::{
    app::App,
    play::Ghost,
    services::{Reply, Track},
    ui::{self, El},
    widgets,
};

pub fn notice(app: &App) -> El {
    app.records.acknowledge_notice();
    widgets::posting_notice(app.records)
}
pub fn rename(app: &App, typed: &str) {
    _ = app
        .records
        .rename(typed)
        .map_err(|reason| ui::toast(&reason))
}
pub fn submit(app: &App, id: &str, run: &Run, tape: &Tape) -> Receipt {
    app.records.submit(id, run, tape)
}
pub fn submit_live(app: &App, id: &str, run: &Run, tape: &Tape) -> Receipt {
    app.records.submit_live(id, run, tape)
}
pub fn medal(app: &App, track: &Track) -> Option<Medal> {
    app.records.medal(track)
}
pub fn medal_badge(app: &App, track: &Track) -> Option<El> {
    widgets::medal_badge(app.records, track)
}
pub fn medal_shelf(app: &App, track: &Track) -> El {
    widgets::medal_list(app.records, track)
}
pub fn next_medal_line(app: &App, track: &Track) -> Option<El> {
    widgets::next_medal_line(app.records, track)
}
pub fn today() -> u32 {
    flagrush_shared::course::endless::daily_seed((js_sys::Date::now() / 1000.0) as u64)
}
pub fn best(app: &App, course: &Course) -> Option<u32> {
    app.records.best(course)
}
pub fn best_distance(app: &App, course: &Course) -> Option<u32> {
    app.records.best_distance(course)
}
pub fn ghost(app: &App, course: &Course, run: Option<&str>, reply: Reply<Option<Ghost>>) {
    app.records.ghost(course, run, reply)
}
impl Receipt {
    pub fn el(&self, app: &App) -> El {
        widgets::receipt(app.records, self)
    }
}
impl super::Records {
    pub fn own_ghost(&self, course: &Course) -> Option<Ghost> {
        self.best_as_ghost(&super::bests::course_key(course))
    }
}
