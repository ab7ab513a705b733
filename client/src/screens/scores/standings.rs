//! One board's rows, a page at a time, with its filters. It loads itself and stays current.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use flagrush_shared::protocol::api;
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::rows;
use crate::app::App;
use crate::draw::pictures::{self, Icon};
use crate::platform::http::{Failure, escape};
use crate::records::{self, Board};
use crate::screens::replay;
use crate::ui::{self, El, Slot, el};

const PAGE_ROWS: u32 = 10;

pub struct Standings {
    app: &'static App,
    board: Board,
    offset: Cell<u32>,
    live_only: Cell<bool>,
    /// Empty for today's.
    version: RefCell<String>,
    /// Counts requests, so that a late answer cannot replace a newer one.
    asked: Cell<u32>,
    view: Slot,
}

impl Standings {
    pub fn el(app: &'static App, board: Board) -> El {
        let (view, pending) = (Slot::default(), records::pending(app, &board));
        let (offset, live_only, version, asked) = Default::default();
        let standings = Rc::new(Self {
            app,
            board,
            offset,
            live_only,
            version,
            asked,
            view: view.clone(),
        });
        view.set(message("loading", "Loading…"));
        standings.load();
        let frame = el("div", "standings").child(pending).child(view.el());
        records::watch(frame, Rc::new(move || standings.load()))
    }

    fn load(self: &Rc<Self>) {
        let (board, offset, live) = (
            escape(&self.board.to_string()),
            self.offset.get(),
            self.live_only.get(),
        );
        let mut path = format!("api/boards/{board}?offset={offset}&limit={PAGE_ROWS}&live={live}");
        if !self.version.borrow().is_empty() {
            path = format!("{path}&version={}", escape(&self.version.borrow()));
        }
        self.asked.update(|asked| asked + 1);
        let (standings, asked) = (Rc::downgrade(self), self.asked.get());
        let show = move |page| {
            if let Some(standings) = standings
                .upgrade()
                .filter(|standings| standings.asked.get() == asked)
            {
                standings.show(page);
            }
        };
        self.app.get(&path, Box::new(show));
    }

    fn show(self: &Rc<Self>, page: Result<api::Board, Failure>) {
        match page {
            // Rows were removed since the last page was counted.
            Ok(page) if page.entries.is_empty() && self.offset.get() > 0 => self.turn_to(1),
            Ok(page) => {
                records::adopt_best(self.app, &self.board, &page);
                self.show_page(&page);
            }
            Err(Failure::Unreachable) => self.view.set(message(
                "offline",
                self.app.link().excuse().unwrap_or_default(),
            )),
            Err(failure) => {
                self.view.set(message(
                    "offline",
                    &format!("This board cannot be shown: {}.", failure.message()),
                ));
                if records::is_passing(&failure) {
                    let standings = Rc::downgrade(self);
                    Timeout::new(records::RETRY_MS, move || {
                        _ = standings.upgrade().inspect(Self::load)
                    })
                    .forget();
                }
            }
        }
    }

    fn show_page(self: &Rc<Self>, page: &api::Board) {
        let rows = match (page.total, self.live_only.get()) {
            (0, true) => message("empty", "Nobody has raced this one live yet."),
            (0, false) => message("empty", "No runs yet. The first one takes the record!"),
            _ => el("div", "rows").child(rows::table(&self.board, page)),
        };
        let scroller = rows.node();
        let foot = ui::row(self.challenges(page))
            .class("standings-foot")
            .child(self.filters(page))
            .maybe(self.pager(page));
        self.view.set(el("div", "slot").child(rows).child(foot));
        if let Ok(Some(own)) = scroller.query_selector("tbody:not(.pinned) .own") {
            let own: HtmlElement = own.unchecked_into();
            scroller.set_scroll_top(
                own.offset_top() - (scroller.client_height() - own.offset_height()) / 2,
            );
        }
    }

    /// Shows the page that has this rank.
    fn turn_to(self: &Rc<Self>, rank: u32) {
        self.offset.set((rank - 1) / PAGE_ROWS * PAGE_ROWS);
        self.load();
    }

    /// The ghosts most worth racing: the record, and the player just above.
    fn challenges(&self, page: &api::Board) -> Vec<El> {
        let record = page.entries.first().filter(|entry| entry.rank == 1);
        let above = rows::own(page).and_then(|own| {
            page.around
                .iter()
                .find(|entry| entry.rank + 1 == own.rank && entry.rank > 1)
        });
        let mut links = Vec::new();
        for entry in [record, above].into_iter().flatten() {
            if let Some(address) = replay::race_address(&self.board, &entry.run) {
                let link = ui::link("", &address).class("small teal challenge");
                links.push(
                    link.child(ui::icon(Icon::Ghost))
                        .text(&format!("Race {}", ui::ordinal(entry.rank))),
                );
            }
        }
        links
    }

    fn filters(self: &Rc<Self>, page: &api::Board) -> El {
        let standings = self.clone();
        let live = (!self.board.is_scored()).then(|| {
            ui::toggle("Live only", self.live_only.get(), move |live_only| {
                standings.live_only.set(live_only);
                standings.turn_to(1);
            })
        });
        let versions = (page.versions.len() > 1).then(|| self.versions(page));
        ui::row(Vec::new())
            .class("filters")
            .maybe(live)
            .maybe(versions)
    }

    fn versions(self: &Rc<Self>, page: &api::Board) -> El {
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
            .position(|version| *version == page.version)
            .unwrap_or(0);
        let (standings, versions) = (self.clone(), page.versions.clone());
        let choose = move |index: usize| {
            standings.version.replace(versions[index].clone());
            standings.turn_to(1);
        };
        ui::select("Version", &labels, shown, choose).class("versions")
    }

    fn pager(self: &Rc<Self>, page: &api::Board) -> Option<El> {
        let (first, last) = (page.entries.first()?.rank, page.entries.last()?.rank);
        // Buttons that lead nowhere stay enabled, so that the focus can rest on them.
        let step = |glyph, label, rank: u32| {
            let standings = self.clone();
            let button = ui::button(glyph, move || standings.turn_to(rank))
                .class("small")
                .label(label);
            if (first..=last).contains(&rank) {
                button.attr("aria-disabled", "true")
            } else {
                button
            }
        };
        let own = rows::own(page).map(|own| step("Me", "Your page", own.rank).class("jump"));
        let pager = el("nav", "pager").label("Pages").children(vec![
            step("Top", "First page", 1).class("jump"),
            step("<", "Previous page", (first - 1).max(1)),
            el("span", "note").text(&format!("{first}–{last} of {}", page.total)),
            step(">", "Next page", (last + 1).min(page.total)),
        ]);
        (page.total > PAGE_ROWS).then(|| pager.maybe(own))
    }
}

fn message(kind: &str, text: &str) -> El {
    let icon = match kind {
        "empty" => Icon::Trophy,
        "loading" => Icon::Clock,
        _ => Icon::Ghost,
    };
    el("div", "rows blank")
        .class(kind)
        .attr("role", "status")
        .child(ui::picture(pictures::icon(icon), ""))
        .child(ui::text(text))
}
