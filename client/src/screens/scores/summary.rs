//! The head of a board: its picture and name, a way to play it, and its medals or past winners.

use flagrush_shared::board::BoardName;
use flagrush_shared::course::Course;
use flagrush_shared::protocol::api;
use flagrush_shared::run::Run;

use super::chooser::{self, Choose};
use crate::draw::pictures;
use crate::platform::http::escape;
use crate::records::Records;
use crate::services::{Api, Track};
use crate::ui::{self, El, Slot, el};
use crate::widgets;

const WINNERS: u32 = 3;

pub fn summary(
    records: &'static Records,
    board: &BoardName,
    track: Option<&Track>,
    choose: &Choose,
) -> El {
    let today = records.api.today();
    let (course, play, detail) = match board {
        BoardName::Level(id) => (
            track.map(|track| Course::Level(track.level.clone())),
            track.map(|_| format!("trial/{}", escape(id))),
            track.map(|track| widgets::medal_list(records, track)),
        ),
        BoardName::World(world) => {
            let catalog = records.levels.catalog();
            let (first, last) = (catalog.world(*world).next(), catalog.world(*world).last());
            let rule = first.map(|first| {
                ui::note(&format!(
                    "Every level from {} on, with three lives.",
                    first.id
                ))
            });
            (
                last.map(|last| Course::Level(last.level.clone())),
                first.map(|first| first.id.clone()),
                rule,
            )
        }
        BoardName::Daily(day) if *day == today => (
            Some(Course::Endless(*day)),
            Some("daily".into()),
            Some(winners(records.api, day - 1)),
        ),
        BoardName::Daily(day) => (
            Some(Course::Endless(*day)),
            None,
            Some(other_days(*day, today, choose)),
        ),
    };
    let picture = course.map(|course| {
        ui::picture(
            pictures::thumbnail(Run::new(course).area()),
            "board-picture",
        )
    });
    let title = ui::heading("").child(el("bdi", "").text(&chooser::title(records, board, track)));
    let play = play.map(|address| ui::link("Play", &address).class("primary"));
    el("div", "board-summary")
        .maybe(picture)
        .child(ui::stack(vec![title]).maybe(detail))
        .maybe(play)
}

fn other_days(day: u32, today: u32, choose: &Choose) -> El {
    let step = |label, day: u32| {
        let choose = choose.clone();
        ui::button(label, move || choose(BoardName::Daily(day))).class("small")
    };
    ui::row(vec![
        step("Day before", day.saturating_sub(1)),
        step("Day after", (day + 1).min(today)),
    ])
}

/// The first few of a day's board, once they have arrived.
fn winners(api: &'static Api, day: u32) -> El {
    let slot = Slot::default();
    slot.set(ui::note(
        "One endless course for everyone, until midnight UTC.",
    ));
    let view = slot.el();
    let show = move |page: Result<api::Board, _>| {
        let Some(page) = page.ok().filter(|page| !page.entries.is_empty()) else {
            return;
        };
        let mut line = el("p", "winners").child(el("span", "note").text("Yesterday's winners"));
        for entry in &page.entries {
            line = line.child(
                el("span", "")
                    .child(widgets::rank_plate(entry.rank))
                    .child(widgets::player_label(&entry.name, &entry.tag)),
            );
        }
        slot.set(line);
    };
    api.get(
        &format!("api/boards/{}?limit={WINNERS}", BoardName::Daily(day)),
        Box::new(show),
    );
    view
}
