//! How a run in the outbox stands, with what can be done about it.

use flagrush_shared::protocol::api::Saved;

use super::outbox::Parcel;
use super::{Board, courier, download, shelf};
use crate::app::{App, Link};
use crate::platform::http::escape;
use crate::ui::{self, El, button, el};

/// `state` is the class that colours its lamp.
pub fn line(state: &str, words: El, actions: Vec<El>) -> El {
    let actions = actions
        .into_iter()
        .map(|action| action.class("small"))
        .collect();
    el("div", "posting")
        .class(state)
        .child(words)
        .child(ui::row(actions))
}

pub fn download_button(parcel: &Parcel) -> El {
    let (board, keys) = (parcel.board.clone(), parcel.keys.clone());
    button("Keys file", move || download(&board, &keys))
}

pub fn posting(app: &'static App, parcel: &Parcel) -> El {
    let ticket = parcel.ticket;
    let post = |label| {
        button(label, move || {
            courier::change_outbox(app, &mut |outbox| outbox.post(ticket))
        })
    };
    if let Some(saved) = &parcel.saved {
        let watch = saved.run.as_ref().filter(|_| saved.rank.is_some());
        let watch = watch.map(|run| ui::link("Watch", &format!("replay/{}", escape(run))));
        line(
            "saved",
            ui::text(&standing(saved)),
            watch.into_iter().collect(),
        )
    } else if let Some(reason) = &parcel.refusal {
        line(
            "refused",
            ui::text(&format!("Refused because {reason}.")),
            vec![post("Try again"), download_button(parcel)],
        )
    } else if parcel.held {
        let question = ui::text("Post your run? Your name will be public on this server: ");
        let actions = vec![
            post("Post").class("teal"),
            ui::link("Change name", "profile"),
        ];
        line(
            "held",
            question.child(ui::name(&app.player().name)),
            actions,
        )
    } else if app.link() == Link::Online {
        line("saving", ui::text("Saving…"), Vec::new())
    } else {
        line(
            "waiting",
            ui::text("Waiting for the server. Your run will be posted by itself."),
            vec![download_button(parcel)],
        )
    }
}

fn standing(saved: &Saved) -> String {
    let Some(rank) = saved.rank else {
        return "Saved unranked: this server does not have that version of the course.".into();
    };
    let opening = if saved.best {
        "Saved:"
    } else {
        "Saved. Your best is still"
    };
    format!(
        "{opening} {} of {} on the board.",
        ui::ordinal(rank),
        saved.total
    )
}

/// How many runs are held, waiting or refused.
pub fn unsaved_count(app: &App) -> usize {
    shelf::outbox(app)
        .parcels()
        .iter()
        .filter(|parcel| parcel.saved.is_none())
        .count()
}

/// The runs in the outbox, the latest first. Of the saved ones, only the very latest shows.
pub fn unsaved(app: &'static App) -> El {
    shelf::live(Box::new(move || {
        let mut list = el("div", "stack outbox");
        let outbox = shelf::outbox(app);
        for (age, parcel) in outbox.parcels().iter().rev().enumerate() {
            if age == 0 || parcel.saved.is_none() {
                list = list.child(listed(app, parcel));
            }
        }
        list.maybe(
            outbox
                .parcels()
                .is_empty()
                .then(|| ui::note("No run is waiting.")),
        )
    }))
}

fn listed(app: &'static App, parcel: &Parcel) -> El {
    let (board, ticket) = (Board::parse(&parcel.board), parcel.ticket);
    let replayed = parcel.saved.as_ref().filter(|saved| saved.rank.is_some());
    let figure = parcel
        .figure
        .or(replayed.map(|saved| board.figure(saved.time_ms, saved.score)));
    let figure = figure.map(|figure| el("span", "pixel gold").text(&board.print(figure)));
    let discard = (parcel.held || parcel.refusal.is_some()).then(|| {
        button("Discard", move || {
            courier::change_outbox(app, &mut |outbox| _ = outbox.discard(ticket))
        })
        .class("small")
    });
    let title = el("span", "grow").child(ui::name(&board.title(&app.catalog())));
    el("div", "receipt")
        .child(ui::row(vec![title]).maybe(figure).maybe(discard))
        .child(posting(app, parcel))
}

/// The latest run for a board that is not on it yet, if there is one.
pub fn pending(app: &'static App, board: &Board) -> El {
    let board = board.to_string();
    shelf::live(Box::new(move || {
        let outbox = shelf::outbox(app);
        let is_pending = |parcel: &&Parcel| parcel.board == board && !parcel.is_answered();
        el("div", "slot").maybe(
            outbox
                .parcels()
                .iter()
                .rfind(is_pending)
                .map(|parcel| posting(app, parcel)),
        )
    }))
}
