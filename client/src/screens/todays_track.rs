//! `#track`: today's track, with its medals and board, yesterday's winners and the player's streak.

use std::rc::Rc;

use flagrush_shared::board::date_of_day;
use flagrush_shared::track::TrackId;
use gloo_timers::callback::Interval;

use crate::app::App;
use crate::draw::pictures;
use crate::navigation::{Screen, static_screen};
use crate::ui::{self, el};
use crate::widgets::{self, board_text};

const MIDNIGHT_CHECK_MS: u32 = 1000;

pub fn open(app: &App, _head: &str, _rest: &str) -> Rc<dyn Screen> {
    let (api, records, router) = (app.api, app.records, app.router);
    records.acknowledge_notice();
    let day = api.today();
    let track = TrackId::of_day(day);
    let entry = app.levels.track(track);
    let picture = ui::picture(pictures::thumbnail(entry.level.main()), "");
    let facts = format!("{}, {}", track.grade.name(), date_of_day(day));
    let play = ui::link("Play", &format!("trial/{track}"));
    let about = ui::stack(vec![
        el("div", "snapshot").child(picture),
        ui::row(vec![ui::heading(&entry.level.name), ui::note(&facts)]).class("track-name"),
        ui::row(vec![
            play.class("primary").focused(),
            ui::link("Race friends", &format!("room/new/{track}")).class("teal"),
        ]),
        widgets::streak_line(records),
        widgets::yesterdays_winners(api, &board_text::track_board(day - 1)),
    ]);
    let board = ui::stack(vec![
        widgets::medal_list(records, &entry),
        widgets::leaderboard(records, &entry.id),
    ]);
    let follow_the_day = Interval::new(MIDNIGHT_CHECK_MS, move || {
        if api.today() != day {
            router.reload();
        }
    });
    let columns = el("div", "showcase").children(vec![about, board]);
    let page = ui::page("Today's track", "", vec![columns])
        .class("wide todays-track")
        .child(el("footer", "").child(widgets::posting_notice(records)));
    static_screen("track", page.keep(follow_the_day))
}
