//! Handing in a run, and what the player is told about it.

use flagrush_shared::course::Mode;
use flagrush_shared::keys::Tape;
use flagrush_shared::run::{Recording, Run, Spec};

use super::bests::Best;
use super::board::print_figure;
use super::outbox::{Full, Parcel, Ticket};
use super::{Board, best, courier, ghosts, shelf, status};
use crate::app::{App, Link};
use crate::draw::pictures::Icon;
use crate::platform::{files, random};
use crate::ui::{self, El, el};

const FULL: &str =
    "Not posted: too many runs are waiting already. Its keys file can be imported later.";

/// What came of handing in a run.
#[derive(Clone)]
pub struct Receipt {
    pub is_best: bool,
    /// The best time or score before this run.
    pub previous: Option<u32>,
    /// The run's time or score, if it has one.
    figure: Option<u32>,
    scored: bool,
    /// None for a run that no board takes.
    parcel: Option<Parcel>,
    is_left_out: bool,
    is_live: bool,
}

/// Hands in a solo run that is over. `id` is that of its level, or of a campaign's first level.
pub fn submit(app: &'static App, id: &str, run: &Run, tape: &Tape) -> Receipt {
    hand_in(app, id, run, tape, shelf::outbox(app).holds_solo_runs())
}

/// Hands in a run from a room. The room saves it too, but may be gone before it has.
pub fn submit_live(app: &'static App, id: &str, run: &Run, tape: &Tape) -> Receipt {
    Receipt {
        is_live: true,
        ..hand_in(app, id, run, tape, false)
    }
}

fn hand_in(app: &'static App, id: &str, run: &Run, tape: &Tape, held: bool) -> Receipt {
    let mut recording = Recording {
        spec: Spec::of(id, run.course()),
        tape: tape.clone(),
    };
    recording.tape.truncate(run.tick());
    let previous = best(app, run.course());
    let is_best = ghosts::keep(app, id, run, &recording.tape);
    let figure = Best::of(run, false).map(|best| best.figure);
    let board = Board::of(&recording.spec, &app.catalog()).filter(|_| figure.is_some());
    let mut parcel = board.map(|board| Parcel {
        held,
        ..pack(&board, &recording, figure)
    });
    let is_left_out = parcel
        .as_mut()
        .is_some_and(|parcel| queue(app, parcel).is_err());
    Receipt {
        is_best,
        previous,
        figure,
        scored: run.mode() != Mode::Race,
        parcel,
        is_left_out,
        is_live: false,
    }
}

fn pack(board: &Board, recording: &Recording, figure: Option<u32>) -> Parcel {
    let (ticket, keys) = (random() as Ticket, recording.to_string());
    Parcel {
        ticket,
        board: board.to_string(),
        figure,
        scored: board.is_scored(),
        keys,
        ..Parcel::default()
    }
}

/// Puts a run in the outbox, and notes the ticket that it has there.
fn queue(app: &'static App, parcel: &mut Parcel) -> Result<(), Full> {
    let mut added = Ok(parcel.ticket);
    if app.link() != Link::Exported {
        courier::change_outbox(app, &mut |outbox| added = outbox.add(parcel.clone()));
    }
    added.map(|ticket| parcel.ticket = ticket)
}

/// Posts the run in a keys file. One whose header names no level is taken for a race on `shown`.
pub fn import(app: &'static App, text: &str, shown: &Board) -> Result<Board, String> {
    let mut recording =
        Recording::parse(text).map_err(|error| format!("That is not a keys file: {error}."))?;
    if recording.tape.is_empty() {
        return Err("That file has no keys in it.".into());
    }
    if recording.spec.level.is_empty() && recording.spec.mode != Mode::Endless {
        let Board::Level(id) = shown else {
            return Err(
                "That file names no level. Open its level's board, and import it there.".into(),
            );
        };
        recording.spec.level.clone_from(id);
    }
    let no_board = "No board takes that run: campaigns count from a world's first level, and endless runs on a daily course.";
    let board = Board::of(&recording.spec, &app.catalog()).ok_or(no_board)?;
    queue(app, &mut pack(&board, &recording, None))
        .map_err(|Full| "Too many runs are waiting already.")?;
    Ok(board)
}

/// Saves keys text as a file that is named after its board.
pub fn download(board: &str, keys: &str) {
    files::download(&format!("flagrush-{board}.keys"), keys);
}

impl Receipt {
    /// Whether the run is a personal best, and how its posting stands. It keeps itself current.
    pub fn el(&self, app: &'static App) -> El {
        let receipt = self.clone();
        let posting = self
            .parcel
            .as_ref()
            .map(|_| shelf::live(Box::new(move || receipt.posting(app))));
        el("div", "receipt")
            .class_if(self.is_live, "in-room")
            .attr("role", "status")
            .maybe(self.verdict())
            .maybe(posting)
    }

    fn verdict(&self) -> Option<El> {
        let figure = self.figure?;
        let show = |figure| print_figure(figure, self.scored);
        let gap = self.previous.map(|previous| {
            let sign = if figure < previous { '-' } else { '+' };
            el("span", "muted").text(&format!("{sign}{}", show(figure.abs_diff(previous))))
        });
        let line = el("p", "receipt-verdict pixel");
        let line = if self.is_best {
            line.class("gold")
                .child(ui::icon(Icon::Trophy))
                .text("Personal best!")
        } else {
            line.text(&format!("Your best: {}", show(self.previous?)))
        };
        Some(line.maybe(gap))
    }

    fn posting(&self, app: &'static App) -> El {
        let Some(parcel) = &self.parcel else {
            return el("div", "slot");
        };
        let excuse = match shelf::outbox(app).get(parcel.ticket) {
            Some(stored) => return status::posting(app, stored),
            None if app.link() == Link::Exported => {
                "This copy posts nothing. A server's High scores can import the keys file."
            }
            None if self.is_left_out => FULL,
            None => "Not posted: better runs of yours are waiting.",
        };
        status::line(
            "kept",
            ui::text(excuse),
            vec![status::download_button(parcel)],
        )
    }
}
