//! Who made a level, and who won yesterday. Each loads itself, and shows nothing if it cannot.

use flagrush_shared::board::BoardName;
use flagrush_shared::protocol::api::{Board, BoardEntry, PublishedLevel};

use super::leaderboard::table::{player_label, rank_plate};
use crate::platform::http::{RequestError, escape};
use crate::records::Records;
use crate::services::Api;
use crate::ui::{self, El, Live, Slot, el};

const WINNERS: u32 = 3;

pub fn byline(level: &PublishedLevel) -> El {
    ui::note("by ")
        .class("byline")
        .child(player_label(&level.author, &level.tag))
}

/// The [`byline`] of a level, if it is a published one.
pub fn author_line(records: &Records, id: &str) -> Option<El> {
    records.levels.is_published(id).then(|| {
        let slot = Slot::default();
        let view = slot.el();
        let show = move |level: Result<PublishedLevel, RequestError>| {
            _ = level.map(|level| slot.set(byline(&level)));
        };
        let path = format!("api/levels/{}/about", escape(id));
        records.api.get(&path, Box::new(show));
        view
    })
}

/// The first few on yesterday's `board`. Until there are any, it says when the day ends.
pub fn yesterdays_winners(api: &'static Api, board: &BoardName) -> El {
    let live = Live::<Vec<BoardEntry>>::default();
    let view = live.el();
    live.show(Vec::new(), |winners| winners_line(winners));
    let path = format!("api/boards/{board}?limit={WINNERS}");
    let load = move || {
        let live = live.clone();
        let show = move |page: Result<Board, RequestError>| {
            _ = page.map(|page| live.show(page.entries, |winners| winners_line(winners)));
        };
        api.get(&path, Box::new(show));
    };
    load();
    view.keep(api.changes.subscribe(load))
}

fn winners_line(winners: &[BoardEntry]) -> El {
    if winners.is_empty() {
        return ui::note("One course for everyone, until midnight UTC.");
    }
    let winner = |entry: &BoardEntry| {
        el("span", "")
            .child(rank_plate(entry.rank))
            .child(player_label(&entry.name, &entry.tag))
    };
    el("p", "winners")
        .child(el("span", "note").text("Yesterday's winners"))
        .children(winners.iter().map(winner).collect())
}
