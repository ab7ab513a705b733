//! The table of a board.

use flagrush_shared::board::BoardName;
use flagrush_shared::protocol::api::{self, BoardEntry};

use crate::draw::pictures::Icon;
use crate::ui::{self, El, el};
use crate::widgets::board_text;

/// A name, and the number that tells it from others like it.
pub fn player_label(name: &str, tag: &str) -> El {
    let tag = (!tag.is_empty()).then(|| el("span", "tag").text("#").text(tag));
    el("span", "player-label")
        .child(ui::name(name).attr("title", name))
        .maybe(tag)
}

/// A rank, on a plate if it is one of the first three.
pub fn rank_plate(rank: u32) -> El {
    let podium = ["first", "second", "third"].get(rank as usize - 1);
    el("span", "rank-plate")
        .class(podium.unwrap_or(&""))
        .text(&rank.to_string())
}

pub fn live_mark() -> El {
    el("span", "live")
        .attr("role", "img")
        .label("Live")
        .attr("title", "Raced live in a room")
        .child(ui::icon(Icon::Bolt))
        .child(el("span", "").text("Live"))
}

pub fn own_entry(page: &api::Board) -> Option<&BoardEntry> {
    page.around.iter().find(|entry| entry.you)
}

/// The player's row and its two neighbours, where they lie above the page and where below it.
fn off_the_page(page: &api::Board) -> [Vec<&BoardEntry>; 2] {
    let (Some(own), Some(first), Some(last)) =
        (own_entry(page), page.entries.first(), page.entries.last())
    else {
        return [Vec::new(), Vec::new()];
    };
    let mut sides = [Vec::new(), Vec::new()];
    for entry in page
        .around
        .iter()
        .filter(|entry| entry.rank.abs_diff(own.rank) <= 1)
    {
        if !(first.rank..=last.rank).contains(&entry.rank) {
            sides[usize::from(entry.rank > last.rank)].push(entry);
        }
    }
    sides
}

pub fn table(board: &BoardName, page: &api::Board, today: u32) -> El {
    let result = if board.is_scored() { "Score" } else { "Time" };
    let mut head = el("tr", "");
    for (class, heading) in [
        ("rank", "Rank"),
        ("who", "Name"),
        ("result", result),
        ("coins", "Coins"),
        ("date", "Date"),
        ("actions", ""),
    ] {
        head = head.child(el("th", class).attr("scope", "col").text(heading));
    }
    let body = |class, entries: Vec<&BoardEntry>| {
        (!entries.is_empty()).then(|| {
            el("tbody", class).children(
                entries
                    .into_iter()
                    .map(|entry| row(board, entry, today))
                    .collect(),
            )
        })
    };
    let [above, below] = off_the_page(page);
    let lowest_rank = below
        .last()
        .copied()
        .or(page.entries.last())
        .map_or(1, |entry| entry.rank);
    let table = el("table", "")
        .style("--digits", &lowest_rank.to_string().len().to_string())
        .child(el("thead", "").child(head))
        .maybe(body("pinned above", above));
    table
        .maybe(body("", page.entries.iter().collect()))
        .maybe(body("pinned below", below))
}

fn row(board: &BoardName, entry: &BoardEntry, today: u32) -> El {
    let cell = |class| el("td", class);
    let who = ui::row(vec![player_label(&entry.name, &entry.tag)])
        .maybe(entry.you.then(|| el("span", "you").text("You")));
    let result = board_text::result_on(board, entry.time_ms, entry.score);
    let action = |verb: &str, class, address: &str| {
        let label = format!("{verb} {}, {}", ui::ordinal(entry.rank), entry.name);
        ui::link("", address)
            .class("small")
            .class(class)
            .label(&label)
            .attr("title", verb)
    };
    let watch = action("Watch", "watch", &board_text::watch_address(&entry.run));
    let race = board_text::race_address(board, &entry.run, today)
        .map(|address| action("Race", "race", &address).child(ui::icon(Icon::Ghost)));
    el("tr", "").class_if(entry.you, "own").children(vec![
        cell("rank").child(rank_plate(entry.rank)),
        cell("who").child(who.maybe(entry.live.then(live_mark))),
        cell("result").text(&result),
        cell("coins").text(&entry.coins.to_string()),
        cell("date").text(&entry.date),
        cell("actions").child(watch).maybe(race),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pinned(shown: std::ops::RangeInclusive<u32>, own: u32) -> [Vec<u32>; 2] {
        let entry = |rank| BoardEntry {
            rank,
            name: String::new(),
            tag: String::new(),
            time_ms: rank,
            score: 0,
            coins: 0,
            live: false,
            you: rank == own,
            run: String::new(),
            date: String::new(),
        };
        let (entries, around) = (
            shown.map(entry).collect(),
            (own - 2..=own + 2).map(entry).collect(),
        );
        let page = api::Board {
            entries,
            around,
            total: 500,
            version: String::new(),
            versions: Vec::new(),
        };
        off_the_page(&page).map(|side| side.iter().map(|entry| entry.rank).collect())
    }

    #[test]
    fn the_own_row_and_its_neighbours_show_once_on_every_page() {
        assert_eq!(pinned(1..=10, 300), [vec![], vec![299, 300, 301]]);
        assert_eq!(pinned(41..=50, 5), [vec![4, 5, 6], vec![]]);
        assert_eq!(pinned(1..=10, 10), [vec![], vec![11]]);
        assert_eq!(pinned(11..=20, 10), [vec![9, 10], vec![]]);
        assert_eq!(pinned(1..=10, 5), [Vec::<u32>::new(), vec![]]);
    }
}
