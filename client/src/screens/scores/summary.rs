//! The head of a board: its picture and name, a way to play it, and its medals or past winners.

use flagrush_shared::board::BoardName;
use flagrush_shared::course::Course;
use flagrush_shared::level::CatalogEntry;
use flagrush_shared::run::Run;

use super::chooser::{self, Choose};
use crate::draw::pictures;
use crate::platform::http::escape;
use crate::records::Records;
use crate::ui::{self, El, el};
use crate::widgets;

pub fn summary(
    records: &'static Records,
    board: &BoardName,
    entry: Option<&CatalogEntry>,
    choose: &Choose,
) -> El {
    let today = records.api.today();
    let (course, play, detail) = match board {
        BoardName::Level(id) => (
            entry.map(|entry| Course::Level(entry.level.clone())),
            entry.map(|_| format!("trial/{}", escape(id))),
            entry.map(|entry| widgets::medal_list(records, entry)),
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
            Some(widgets::yesterdays_winners(
                records.api,
                &BoardName::Daily(today - 1),
            )),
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
    let title = ui::heading("").child(el("bdi", "").text(&chooser::title(records, board, entry)));
    let author = entry.and_then(|entry| widgets::author_line(records, &entry.id));
    let play = play.map(|address| ui::link("Play", &address).class("primary"));
    el("div", "board-summary")
        .maybe(picture)
        .child(ui::stack(vec![title]).maybe(author).maybe(detail))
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
