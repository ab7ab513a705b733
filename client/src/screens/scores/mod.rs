//! "High scores": a choice of boards, the chosen one, and the runs that are not on one yet.

mod chooser;
pub(super) mod rows;
mod standings;
mod summary;

use std::cell::RefCell;
use std::rc::Rc;

use standings::Standings;
use wasm_bindgen::JsCast;

use crate::app::{App, Link, Playtest, Screen, Track};
use crate::platform::files;
use crate::platform::http::escape;
use crate::records::{self, Board};
use crate::ui::{self, El, Slot, el};

struct Scores {
    app: &'static App,
    board: RefCell<Board>,
    /// The chosen board's level, once it is known.
    track: RefCell<Option<Track>>,
    chooser: Slot,
    summary: Slot,
    standings: Slot,
}

/// `rest` names a board. Without one, it is the board that the player last played for.
pub fn open(app: &'static App, _head: &str, rest: &str) -> Rc<dyn Screen> {
    let board = match rest {
        "" => {
            records::latest_board(app).unwrap_or_else(|| Board::Level(app.tracks()[0].id.clone()))
        }
        name => Board::parse(name),
    };
    let [chooser, summary, standings] = Default::default();
    Rc::new(Scores {
        app,
        board: RefCell::new(board),
        track: RefCell::default(),
        chooser,
        summary,
        standings,
    })
}

/// A level's board, for another screen to show. It loads itself.
pub fn embedded(app: &'static App, level: &str) -> El {
    Standings::el(app, Board::Level(level.into()))
}

/// The address of a board's page.
pub fn address(board: &Board) -> String {
    format!("scores/{}", escape(&board.to_string()))
}

impl Screen for Scores {
    fn view(self: Rc<Self>) -> El {
        let content = vec![
            self.chooser.el(),
            self.summary.el(),
            self.standings.el(),
            self.tools(),
        ];
        let page = ui::page("High scores", "", content).class("scores");
        let board = self.board.borrow().clone();
        self.show(board);
        // Only this first drawing takes the focus.
        if let Ok(Some(chosen)) = page.node().query_selector(".board-list [aria-pressed]") {
            let _ = El::wrap(chosen.unchecked_ref()).focused();
        }
        records::watch(page, Rc::new(move || self.describe()))
    }

    fn playtest(&self) -> Playtest {
        Playtest::menu("scores")
    }
}

impl Scores {
    fn choose(self: &Rc<Self>, board: Board) {
        self.app.set_address(&address(&board));
        self.show(board);
    }

    fn show(self: &Rc<Self>, board: Board) {
        self.standings.set(Standings::el(self.app, board.clone()));
        self.board.replace(board);
        self.track.take();
        self.describe();
    }

    /// Draws what stands round the rows, and again when a published level has arrived.
    fn describe(self: &Rc<Self>) {
        self.redraw();
        let board = self.board.borrow().clone();
        let Board::Level(id) = board.clone() else {
            return;
        };
        let scores = Rc::downgrade(self);
        let note = move |track: Result<Track, _>| {
            if let Some(scores) = scores
                .upgrade()
                .filter(|scores| *scores.board.borrow() == board)
            {
                scores.track.replace(track.ok());
                scores.redraw();
            }
        };
        self.app.find_track(&id, Box::new(note));
    }

    fn redraw(self: &Rc<Self>) {
        let scores = self.clone();
        let choose: Rc<dyn Fn(Board)> = Rc::new(move |board| scores.choose(board));
        let (board, track) = (self.board.borrow(), self.track.borrow());
        self.summary
            .set(summary::summary(self.app, &board, track.as_ref(), &choose));
        self.chooser
            .set(chooser::chooser(self.app, &board, track.as_ref(), &choose));
    }

    fn tools(self: &Rc<Self>) -> El {
        let (app, scores) = (self.app, self.clone());
        let import = ui::button("Import", move || scores.ask_for_file())
            .class("small")
            .label("Import a keys file");
        let unsaved = records::live(Box::new(move || match records::unsaved_count(app) {
            0 => el("div", "slot"),
            count => ui::button(&format!("{count} unsaved"), move || show_outbox(app))
                .class("small coral"),
        }));
        ui::row(vec![
            unsaved,
            import,
            ui::link("Profile", "profile").class("small"),
        ])
        .class("scores-tools")
    }

    fn ask_for_file(self: &Rc<Self>) {
        let (app, scores) = (self.app, Rc::downgrade(self));
        let import = move |text: files::Picked| {
            let Some(scores) = scores.upgrade() else {
                return;
            };
            let shown = scores.board.borrow().clone();
            match text
                .map_err(String::from)
                .and_then(|text| records::import(app, &text, &shown))
            {
                Ok(board) => {
                    scores.choose(board);
                    show_outbox(app);
                }
                Err(reason) => ui::dialog("Not imported", vec![ui::text(&reason)]),
            }
        };
        if app.link() == Link::Exported {
            return ui::toast(app.link().excuse().unwrap_or_default());
        }
        let import: Rc<dyn Fn(files::Picked)> = Rc::new(import);
        let about = ui::text(
            "A keys file holds one run, such as one from an offline copy of the game. The server replays it and puts it on its board.",
        );
        let choose = ui::primary("Choose a file", move || files::pick(import.clone()));
        ui::dialog("Import a run", vec![about, records::notice(app), choose]);
    }
}

fn show_outbox(app: &'static App) {
    ui::dialog("Your runs", vec![records::unsaved(app)]);
}
