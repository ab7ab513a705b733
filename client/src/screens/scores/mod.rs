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
use flagrush_shared::protocol::api;
use wasm_bindgen::JsCast;

use crate::app::App;
use crate::navigation::{Playtest, Router, Screen};
use crate::records::Records;
use crate::ui::{self, El, Live, Slot};
use crate::widgets::{self, board_text};

const WINNERS: u32 = 3;

struct ScoresScreen {
    records: &'static Records,
    router: &'static Router,
    board: RefCell<BoardName>,
    /// The chosen board's level, once it is known.
    entry: RefCell<Option<CatalogEntry>>,
    /// The first few of the day before, once they are known.
    winners: RefCell<Vec<api::BoardEntry>>,
    chooser: Live<chooser::Choices>,
    /// Drawn for a board, whether its level is known, its winners, and today.
    summary: Live<(BoardName, bool, usize, u32)>,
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
        winners: RefCell::default(),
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
        self.winners.take();
        self.fetch_winners();
        self.refresh();
    }

    fn fetch_winners(self: &Rc<Self>) {
        let (api, board) = (self.records.api, self.board.borrow().clone());
        if board != BoardName::Daily(api.today()) {
            return;
        }
        let path = format!(
            "api/boards/{}?limit={WINNERS}",
            BoardName::Daily(api.today() - 1)
        );
        let screen = Rc::downgrade(self);
        let on_answer = move |page: Result<api::Board, _>| {
            if let (Some(screen), Ok(page)) = (screen.upgrade(), page)
                && *screen.board.borrow() == board
            {
                screen.winners.replace(page.entries);
                screen.draw();
            }
        };
        api.get(&path, Box::new(on_answer));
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
        let shown = (
            board.clone(),
            entry.is_some(),
            self.winners.borrow().len(),
            records.api.today(),
        );
        self.summary.show(shown, |_| {
            summary::summary(
                records,
                &board,
                entry.as_ref(),
                &self.winners.borrow(),
                &choose,
            )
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
