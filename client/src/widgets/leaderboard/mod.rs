//! One board's rows, a page at a time. It loads itself, and stays current while it is in view.

mod footer;
mod query;
pub mod table;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use flagrush_shared::backoff::Backoff;
use flagrush_shared::board::BoardName;
use flagrush_shared::protocol::api;
use footer::{ChangeQuery, footer};
use gloo_timers::callback::Timeout;
use query::Query;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::posting::posting_line;
use crate::draw::pictures::{self, Icon};
use crate::platform::http::RequestError;
use crate::platform::{self, device, document};
use crate::records::{PendingRun, Posting, Records};
use crate::ui::{self, El, Live, el};

const REFRESH_MS: u32 = 10_000;
const FIRST_RETRY_MS: u32 = 2000;
const LONGEST_RETRY_MS: u32 = 60_000;

/// The board of a level.
pub fn leaderboard(records: &'static Records, level: &str) -> El {
    board_view(records, BoardName::Level(level.into()))
}

pub fn board_view(records: &'static Records, board: BoardName) -> El {
    let pending = pending_run(records, &board);
    let leaderboard = Rc::new(Leaderboard {
        records,
        query: RefCell::new(Query::recall(&board)),
        board,
        requests: Cell::new(0),
        backoff: RefCell::new(Backoff::new(
            FIRST_RETRY_MS,
            LONGEST_RETRY_MS,
            platform::random(),
        )),
        timer: RefCell::default(),
        content: Live::default(),
        scroller: RefCell::default(),
    });
    leaderboard.show(Content::Loading);
    leaderboard.load();
    let (on_change, on_visible) = (leaderboard.clone(), leaderboard.clone());
    el("div", "standings")
        .child(pending)
        .child(leaderboard.content.el())
        .keep(records.changes.subscribe(move || on_change.load()))
        .keep(device::on_visible(Box::new(move || on_visible.load())))
}

/// The player's latest run for this board that is not on it yet, if there is one.
fn pending_run(records: &'static Records, board: &BoardName) -> El {
    let board = board.to_string();
    let read = move || {
        let run = records
            .queued_runs()
            .into_iter()
            .rfind(|run| run.board == board && !run.is_answered())?;
        Some((records.posting(&run), run))
    };
    let draw = move |pending: &Option<(Posting, PendingRun)>| {
        el("div", "slot").maybe(
            pending
                .as_ref()
                .map(|(posting, run)| posting_line(records, run, posting)),
        )
    };
    records.changes.view(read, draw)
}

#[derive(PartialEq)]
enum Content {
    Loading,
    Unavailable(String),
    Page(Query, api::Board),
}

struct Leaderboard {
    records: &'static Records,
    board: BoardName,
    query: RefCell<Query>,
    /// Counts requests, so that a late answer cannot replace a newer one.
    requests: Cell<u32>,
    backoff: RefCell<Backoff>,
    timer: RefCell<Option<Timeout>>,
    content: Live<Content>,
    /// The element that scrolls the rows, and the query that they answer.
    scroller: RefCell<Option<(HtmlElement, Query)>>,
}

impl Leaderboard {
    fn load(self: &Rc<Self>) {
        let query = self.query.borrow().clone();
        query.remember();
        self.requests.update(|requests| requests + 1);
        let (leaderboard, request, path) = (Rc::downgrade(self), self.requests.get(), query.path());
        let on_answer = move |page| {
            if let Some(this) = leaderboard
                .upgrade()
                .filter(|this| this.requests.get() == request)
            {
                this.receive(query, page);
            }
        };
        self.records.api.get(&path, Box::new(on_answer));
    }

    fn load_in(self: &Rc<Self>, delay_ms: u32) {
        let leaderboard = Rc::downgrade(self);
        let load = move || {
            _ = leaderboard
                .upgrade()
                .filter(|_| !document().hidden())
                .inspect(Self::load)
        };
        self.timer.replace(Some(Timeout::new(delay_ms, load)));
    }

    fn change_query(self: &Rc<Self>, change: &dyn Fn(&mut Query)) {
        change(&mut self.query.borrow_mut());
        self.load();
    }

    fn receive(self: &Rc<Self>, query: Query, page: Result<api::Board, RequestError>) {
        match page {
            // Rows were removed since the last page was counted.
            Ok(page) if page.entries.is_empty() && query.offset > 0 => {
                self.change_query(&|query| query.offset = 0)
            }
            Ok(page) => {
                if let Some(own) = table::own_entry(&page) {
                    self.records.adopt_best(&self.board, &page.version, own);
                }
                self.show(Content::Page(query, page));
                self.backoff.borrow_mut().reset();
                self.load_in(REFRESH_MS);
            }
            // The API reports when the server is back.
            Err(RequestError::Unreachable) => {
                let reason = self.records.api.status().unavailable_reason();
                self.show(Content::Unavailable(reason.unwrap_or_default().into()));
            }
            Err(error) if !error.is_temporary() && !query.version.is_empty() => {
                self.change_query(&|query| query.version.clear())
            }
            Err(error) => {
                self.show(Content::Unavailable(format!(
                    "This board cannot be shown: {}.",
                    error.message()
                )));
                if error.is_temporary() {
                    self.load_in(
                        self.backoff
                            .borrow_mut()
                            .next_delay_ms(error.retry_after_ms()),
                    );
                }
            }
        }
    }

    /// A refresh keeps the scroll position. Another page starts with the player's row in view.
    fn show(self: &Rc<Self>, content: Content) {
        let before = (self.scroller.borrow().as_ref())
            .map(|(node, query)| (node.scroll_top(), query.clone()));
        let mut is_redrawn = false;
        self.content.show(content, |content| {
            is_redrawn = true;
            self.draw(content)
        });
        let Some((scroller, query)) = self.scroller.borrow().clone().filter(|_| is_redrawn) else {
            return;
        };
        if let Some((top, _)) = before.filter(|(_, shown)| *shown == query) {
            scroller.set_scroll_top(top);
        } else if let Ok(Some(own)) = scroller.query_selector("tbody:not(.pinned) .own") {
            let own: HtmlElement = own.unchecked_into();
            scroller.set_scroll_top(
                own.offset_top() - (scroller.client_height() - own.offset_height()) / 2,
            );
        }
    }

    fn draw(self: &Rc<Self>, content: &Content) -> El {
        self.scroller.take();
        let (query, page) = match content {
            Content::Loading => return placeholder("loading", Icon::Clock, "Loading…"),
            Content::Unavailable(reason) => return placeholder("offline", Icon::Ghost, reason),
            Content::Page(query, page) => (query, page),
        };
        let today = self.records.api.today();
        let rows = match (page.total, query.live_only) {
            (0, true) => placeholder("empty", Icon::Trophy, "Nobody has raced this one live yet."),
            (0, false) => placeholder(
                "empty",
                Icon::Trophy,
                "No runs yet. The first one takes the record!",
            ),
            _ => el("div", "rows").child(table::table(&self.board, page, today)),
        };
        self.scroller.replace(Some((rows.node(), query.clone())));
        let leaderboard = self.clone();
        let change: ChangeQuery = Rc::new(move |change| leaderboard.change_query(change));
        el("div", "slot")
            .child(rows)
            .child(footer(&self.board, page, query, today, &change))
    }
}

fn placeholder(class: &str, icon: Icon, text: &str) -> El {
    el("div", "rows blank")
        .class(class)
        .attr("role", "status")
        .child(ui::picture(pictures::icon(icon), ""))
        .child(ui::text(text))
}
