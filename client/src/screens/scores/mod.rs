//! "High scores": a choice of boards, the chosen one, and the runs that are not on one yet.

mod chooser;
mod import;
mod summary;
mod unsaved;

use std::cell::RefCell;
use std::rc::Rc;

use chooser::Choose;
use flagrush_shared::board::BoardName;
use flagrush_shared::level::CatalogEntry;
use wasm_bindgen::JsCast;

use crate::app::App;
use crate::navigation::{Playtest, Router, Screen};
use crate::records::Records;
use crate::ui::{self, El, Live, Slot};
use crate::widgets::{self, board_text};

struct ScoresScreen {
    records: &'static Records,
    router: &'static Router,
    board: RefCell<BoardName>,
    /// The chosen board's level, once it is known.
    entry: RefCell<Option<CatalogEntry>>,
    chooser: Live<chooser::Choices>,
    /// Drawn for a board, whether its level is known, and today.
    summary: Live<(BoardName, bool, u32)>,
    leaderboard: Slot,
}

/// `rest` names a board. Without one, it is the board that the player last played for.
pub fn open(app: &App, _head: &str, rest: &str) -> Rc<dyn Screen> {
    let first_level = || BoardName::Level(app.levels.entries()[0].id.clone());
    let board = match rest {
        "" => app.records.latest_board().unwrap_or_else(first_level),
        name => BoardName::parse(name, app.api.today()),
    };
    Rc::new(ScoresScreen {
        records: app.records,
        router: app.router,
        board: RefCell::new(board),
        entry: RefCell::default(),
        chooser: Live::default(),
        summary: Live::default(),
        leaderboard: Slot::default(),
    })
}

impl Screen for ScoresScreen {
    fn view(self: Rc<Self>) -> El {
        let content = vec![
            self.chooser.el(),
            self.summary.el(),
            self.leaderboard.el(),
            self.tools(),
        ];
        let page = ui::page("High scores", "", content).class("scores");
        let board = self.board.borrow().clone();
        self.show(board);
        // Only this first drawing takes the focus.
        if let Ok(Some(chosen)) = page.node().query_selector(".board-list [aria-pressed]") {
            let _ = El::wrap(chosen.unchecked_ref()).focused();
        }
        page.keep(self.records.changes.subscribe(move || self.refresh()))
    }

    fn playtest(&self) -> Playtest {
        Playtest::menu("scores")
    }
}

impl ScoresScreen {
    fn chooser_callback(self: &Rc<Self>) -> Choose {
        let screen = Rc::downgrade(self);
        Rc::new(move |board| {
            if let Some(screen) = screen.upgrade() {
                screen
                    .router
                    .set_address(&board_text::board_address(&board));
                screen.show(board);
            }
        })
    }

    fn show(self: &Rc<Self>, board: BoardName) {
        self.leaderboard
            .set(widgets::board_view(self.records, board.clone()));
        self.board.replace(board);
        self.entry.take();
        self.refresh();
    }

    /// Draws what surrounds the rows, and again once a published level has arrived.
    fn refresh(self: &Rc<Self>) {
        let board = self.board.borrow().clone();
        let lacks_entry = self.entry.borrow().is_none();
        if let (BoardName::Level(id), true) = (board.clone(), lacks_entry) {
            let screen = Rc::downgrade(self);
            let on_found = move |entry: Result<CatalogEntry, _>| {
                if let Some(screen) = screen
                    .upgrade()
                    .filter(|screen| *screen.board.borrow() == board)
                {
                    screen.entry.replace(entry.ok());
                    screen.draw();
                }
            };
            self.records.levels.find(&id, Box::new(on_found));
        }
        self.draw();
    }

    fn draw(self: &Rc<Self>) {
        let (records, choose) = (self.records, self.chooser_callback());
        let (board, entry) = (self.board.borrow(), self.entry.borrow());
        let shown = (board.clone(), entry.is_some(), records.api.today());
        self.summary.show(shown, |_| {
            summary::summary(records, &board, entry.as_ref(), &choose)
        });
        let choices = chooser::Choices::read(records, &board, entry.as_ref());
        self.chooser.show(choices, |choices| choices.draw(&choose));
    }

    fn tools(self: &Rc<Self>) -> El {
        let screen = self.clone();
        let import = ui::button("Import", move || {
            import::ask_for_file(
                screen.records,
                screen.board.borrow().clone(),
                screen.chooser_callback(),
            )
        });
        ui::row(vec![
            unsaved::button(self.records),
            import.class("small").label("Import a keys file"),
            ui::link("Profile", "profile").class("small"),
        ])
        .class("scores-tools")
    }
}
