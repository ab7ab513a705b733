//! The ways to pick a board: tabs and a list where there is room, and one select where there is not.

use std::rc::Rc;

use crate::app::{App, Track};

use crate::records::{self, Board};
use crate::ui::{self, El, el};

/// The days that are listed. The daily board's own arrows go further back.
const LISTED_DAYS: u32 = 6;

struct Group {
    label: String,
    boards: Vec<Board>,
}

/// Every board on offer, and `chosen` among them.
fn groups(app: &App, chosen: &Board) -> Vec<Group> {
    let catalog = app.catalog();
    let levels = |world| {
        let tracks = catalog
            .entries()
            .iter()
            .filter(move |track| track.world == world);
        tracks
            .map(|track| Board::Level(track.id.clone()))
            .collect::<Vec<_>>()
    };
    let mut groups = Vec::new();
    for world in catalog.worlds() {
        let mut boards = levels(Some(world));
        boards.push(Board::World(world));
        groups.push(Group {
            label: format!("World {world}"),
            boards,
        });
    }
    let today = records::today();
    let mut days: Vec<_> = (0..LISTED_DAYS)
        .map(|age| Board::Daily(today.saturating_sub(age)))
        .collect();
    let mut others = levels(None);
    if !groups.iter().any(|group| group.boards.contains(chosen)) {
        let home = if matches!(chosen, Board::Daily(_)) {
            &mut days
        } else {
            &mut others
        };
        home.extend((!home.contains(chosen)).then(|| chosen.clone()));
    }
    groups.push(Group {
        label: "Daily".into(),
        boards: days,
    });
    groups.extend((!others.is_empty()).then(|| Group {
        label: "Extra".into(),
        boards: others,
    }));
    groups
}

/// `track` is the chosen board's level, which a catalog lacks if it is a published one.
pub fn chooser(
    app: &'static App,
    chosen: &Board,
    track: Option<&Track>,
    choose: &Rc<dyn Fn(Board)>,
) -> El {
    let groups = groups(app, chosen);
    let open = groups
        .iter()
        .position(|group| group.boards.contains(chosen))
        .unwrap_or(0);
    let title = |board: &Board| title(app, board, track.filter(|_| board == chosen));

    let (firsts, choose_first): (Vec<_>, _) = (
        groups.iter().map(|group| group.boards[0].clone()).collect(),
        choose.clone(),
    );
    let labels: Vec<&str> = groups.iter().map(|group| group.label.as_str()).collect();
    let tabs = ui::tabs(&labels, open, move |group| {
        choose_first(firsts[group].clone())
    });

    let mut list = el("div", "board-list")
        .attr("role", "group")
        .label("Boards");
    for board in &groups[open].boards {
        let (target, choose, title) = (board.clone(), choose.clone(), title(board));
        let item = ui::button("", move || choose(target.clone())).label(&title);
        let item = item
            .child(el("bdi", "").text(&title))
            .child(own_best(app, board));
        list = list.child(if board == chosen {
            item.attr("aria-pressed", "true")
        } else {
            item
        });
    }

    let all: Vec<Board> = groups.into_iter().flat_map(|group| group.boards).collect();
    let titles: Vec<String> = all.iter().map(title).collect();
    let titles: Vec<&str> = titles.iter().map(String::as_str).collect();
    let (index, choose) = (
        all.iter().position(|board| board == chosen).unwrap_or(0),
        choose.clone(),
    );
    let select = ui::select("Board", &titles, index, move |index| {
        choose(all[index].clone())
    });
    el("div", "board-chooser")
        .child(tabs.child(ui::link("Published", "levels")))
        .child(list)
        .child(select)
}

pub fn title(app: &App, board: &Board, track: Option<&Track>) -> String {
    match (board, track) {
        (Board::Daily(day), _) if *day == records::today() => "Today's daily".into(),
        (Board::Daily(day), _) if day + 1 == records::today() => "Yesterday's daily".into(),
        (
            _,
            Some(Track {
                world: None, level, ..
            }),
        ) if !level.name.is_empty() => level.name.clone(),
        _ => board.title(&app.catalog()),
    }
}

/// The player's best on a board, with its medal.
fn own_best(app: &App, board: &Board) -> El {
    let catalog = app.catalog();
    let best = board
        .course(&catalog)
        .and_then(|course| records::best(app, &course));
    let track = catalog.get(&board.to_string());
    let line = best.map(|best| format!("Your best: {}", board.print(best)));
    let line = el("span", "own-best").text(line.as_deref().unwrap_or(""));
    line.maybe(track.and_then(|track| records::medal_badge(app, track)))
}
