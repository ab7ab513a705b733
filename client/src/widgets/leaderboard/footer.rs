//! The controls under a board: ghosts to race, filters and pages.

use std::rc::Rc;

use flagrush_shared::board::BoardName;
use flagrush_shared::protocol::api;

use super::query::{PAGE_ROWS, Query};
use super::table::own_entry;
use crate::draw::pictures::Icon;
use crate::ui::{self, El, el};
use crate::widgets::board_text::race_address;

/// Changes the query, and loads its page.
pub type ChangeQuery = Rc<dyn Fn(&dyn Fn(&mut Query))>;

pub fn footer(
    board: &BoardName,
    page: &api::Board,
    query: &Query,
    today: u32,
    change: &ChangeQuery,
) -> El {
    let filters = el("div", "row filters")
        .maybe((!board.is_scored()).then(|| live_filter(query, change.clone())))
        .maybe((page.versions.len() > 1).then(|| version_filter(page, change.clone())));
    ui::row(race_links(board, page, today))
        .class("standings-foot")
        .child(filters)
        .maybe(pager(page, change))
}

/// The ghosts most worth racing: the record, and the player just above.
fn race_links(board: &BoardName, page: &api::Board, today: u32) -> Vec<El> {
    let record = page.entries.first().filter(|entry| entry.rank == 1);
    let above = own_entry(page).and_then(|own| {
        page.around
            .iter()
            .find(|entry| entry.rank + 1 == own.rank && entry.rank > 1)
    });
    let link = |entry: &api::BoardEntry| {
        let link =
            ui::link("", &race_address(board, &entry.run, today)?).class("small teal challenge");
        Some(
            link.child(ui::icon(Icon::Ghost))
                .text(&format!("Race {}", ui::ordinal(entry.rank))),
        )
    };
    [record, above]
        .into_iter()
        .flatten()
        .filter_map(link)
        .collect()
}

fn live_filter(query: &Query, change: ChangeQuery) -> El {
    ui::toggle("Live only", query.live_only, move |live_only| {
        change(&|query| (query.live_only, query.offset) = (live_only, 0))
    })
}

fn version_filter(page: &api::Board, change: ChangeQuery) -> El {
    let count = page.versions.len();
    let label = |age| {
        format!(
            "Version {}{}",
            count - age,
            if age == 0 { " (current)" } else { "" }
        )
    };
    let labels: Vec<String> = (0..count).map(label).collect();
    let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
    let shown = page
        .versions
        .iter()
        .position(|version| *version == page.version);
    let mut versions = page.versions.clone();
    versions[0].clear();
    let choose = move |index: usize| {
        change(&|query| (query.version, query.offset) = (versions[index].clone(), 0))
    };
    ui::select("Version", &labels, shown.unwrap_or(0), choose).class("versions")
}

fn pager(page: &api::Board, change: &ChangeQuery) -> Option<El> {
    let (first, last) = (page.entries.first()?.rank, page.entries.last()?.rank);
    // Buttons that lead nowhere stay enabled, so that the focus can rest on them.
    let step = |glyph, label, rank: u32| {
        let change = change.clone();
        let button = ui::button(glyph, move || change(&|query| query.turn_to_rank(rank)))
            .class("small")
            .label(label);
        if (first..=last).contains(&rank) {
            button.attr("aria-disabled", "true")
        } else {
            button
        }
    };
    let own = own_entry(page).map(|own| step("Me", "Your page", own.rank).class("jump"));
    let pager = el("nav", "pager").label("Pages").children(vec![
        step("Top", "First page", 1).class("jump"),
        step("<", "Previous page", (first - 1).max(1)),
        el("span", "note").text(&format!("{first}–{last} of {}", page.total)),
        step(">", "Next page", (last + 1).min(page.total)),
    ]);
    (page.total > PAGE_ROWS).then(|| pager.maybe(own))
}
