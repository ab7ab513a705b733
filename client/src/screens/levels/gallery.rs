//! The published levels, searched and sorted, a page at a time. Tracks stand in while there are none.

use std::cell::RefCell;
use std::rc::Rc;

use flagrush_shared::level::MAX_NAME_CHARS;
use flagrush_shared::protocol::api::{LevelList, LevelOrder, PublishedLevel};
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};

use super::card::card;
use super::parts::{LevelServices, error_text};
use super::place::{PAGE_LEVELS, Place, Query};
use crate::navigation::{Playtest, Screen};
use crate::platform::http::RequestError;
use crate::ui::{self, El, Live, el};
use crate::widgets;

/// A search waits for a pause in the typing.
const TYPING_PAUSE_MS: u32 = 250;
const ORDERS: [(LevelOrder, &str); 2] = [
    (LevelOrder::Newest, "Newest"),
    (LevelOrder::Finishers, "Most finished"),
];

#[derive(PartialEq)]
enum Content {
    Loading,
    Unavailable(String),
    Page(Query, LevelList),
}

pub struct Gallery {
    services: LevelServices,
    place: RefCell<Place>,
    orders: Live<LevelOrder>,
    content: Live<Content>,
    scroller: RefCell<Option<Element>>,
    typing_timer: RefCell<Option<Timeout>>,
}

impl Screen for Gallery {
    fn view(self: Rc<Self>) -> El {
        let make = ui::link("Make a level", "editor")
            .class("primary")
            .focused();
        let tools =
            el("div", "gallery-tools").children(vec![self.search_field(), self.orders.el(), make]);
        let page = ui::page("More levels", "", vec![tools, self.content.el()]).class("wide levels");
        self.scroller.replace(page.node().last_element_child());
        self.show(Content::Loading);
        self.fetch();
        let (api, gallery) = (self.services.api, self.clone());
        page.keep(api.changes.subscribe(move || gallery.fetch()))
    }

    fn playtest(&self) -> Playtest {
        Playtest::menu("levels")
    }
}

impl Gallery {
    /// `page` counts from 1. Without one, the gallery opens where it was left.
    pub fn new(services: LevelServices, page: Option<u32>) -> Self {
        let mut place = Place::recall();
        if let Some(page) = page {
            place = Place::default();
            place.query.page = page.saturating_sub(1);
            place.remember();
            services.router.set_address("levels");
        }
        Self {
            services,
            place: RefCell::new(place),
            orders: Live::default(),
            content: Live::default(),
            scroller: RefCell::default(),
            typing_timer: RefCell::default(),
        }
    }

    fn query(&self) -> Query {
        self.place.borrow().query.clone()
    }

    fn go_to(self: &Rc<Self>, query: Query) {
        self.place.replace(Place {
            query,
            ..Place::default()
        });
        self.place.borrow().remember();
        self.fetch();
    }

    fn fetch(self: &Rc<Self>) {
        let (gallery, query) = (Rc::downgrade(self), self.query());
        self.orders
            .show(query.order, |&order| self.order_tabs(order));
        let path = query.path();
        let reply = move |answer| {
            if let Some(gallery) = gallery.upgrade().filter(|gallery| gallery.query() == query) {
                gallery.receive(query, answer);
            }
        };
        self.services.api.get(&path, Box::new(reply));
    }

    fn receive(self: &Rc<Self>, query: Query, answer: Result<LevelList, RequestError>) {
        match answer {
            // Levels were removed since the pages were counted.
            Ok(list) if list.levels.is_empty() && query.page > 0 => {
                let page = (list.total.saturating_sub(1) / PAGE_LEVELS).min(query.page - 1);
                self.go_to(Query { page, ..query });
            }
            Ok(list) => self.show(Content::Page(query, list)),
            Err(error) => {
                let message = error_text(self.services.api, &error);
                self.show(Content::Unavailable(message.into()));
            }
        }
    }

    fn show(self: &Rc<Self>, content: Content) {
        let mut is_redrawn = false;
        self.content.show(content, |content| {
            is_redrawn = true;
            self.draw(content)
        });
        if let Some(scroller) = self.scroller.borrow().as_ref().filter(|_| is_redrawn) {
            scroller.set_scroll_top(self.place.borrow().scroll_px);
        }
    }

    fn draw(self: &Rc<Self>, content: &Content) -> El {
        let status = |words: &str| ui::text(words).attr("role", "status");
        match content {
            Content::Loading => ui::note("Loading…"),
            Content::Unavailable(message) => self.with_tracks(status(message)),
            Content::Page(query, list) if list.total > 0 => self.cards(query, list),
            Content::Page(query, _) if query.search.is_empty() => self.with_tracks(status(
                "Nobody has published one yet. Yours can be the first!",
            )),
            Content::Page(..) => status("No level or author has that in their name."),
        }
    }

    fn with_tracks(&self, status: El) -> El {
        let LevelServices { api, records, .. } = self.services;
        let tracks = widgets::suggested_tracks(api.today()).into_iter();
        let cards = tracks.map(|track| widgets::track_card(records, track));
        ui::stack(vec![
            status.class("muted"),
            ui::heading("Meanwhile, try a track"),
            el("div", "cards tracks").children(cards.collect()),
        ])
    }

    fn cards(self: &Rc<Self>, query: &Query, list: &LevelList) -> El {
        let pages = list.total.div_ceil(PAGE_LEVELS);
        let turn = |label, to: Option<u32>| {
            let gallery = self.clone();
            let page = to.unwrap_or_default();
            ui::button(label, move || {
                gallery.go_to(Query {
                    page,
                    ..gallery.query()
                })
            })
            .flag("disabled", to.is_none())
        };
        let pager = (pages > 1).then(|| {
            el("nav", "row center").children(vec![
                turn("Previous", query.page.checked_sub(1)),
                ui::note(&format!("{} of {pages}", query.page + 1)),
                turn("Next", Some(query.page + 1).filter(|&next| next < pages)),
            ])
        });
        let cards = list.levels.iter().map(|level| self.card(level));
        ui::stack(vec![el("div", "gallery").children(cards.collect())]).maybe(pager)
    }

    fn card(self: &Rc<Self>, level: &PublishedLevel) -> El {
        let (gallery, id) = (self.clone(), level.id.clone());
        card(self.services, level)
            .flag("data-focus", id == self.place.borrow().opened)
            .on("click", move |_| {
                let (mut place, scroller) = (gallery.place.borrow_mut(), gallery.scroller.borrow());
                place.opened.clone_from(&id);
                place.scroll_px = scroller.as_ref().map_or(0, Element::scroll_top);
                place.remember();
            })
    }

    fn order_tabs(self: &Rc<Self>, order: LevelOrder) -> El {
        let chosen = ORDERS.iter().position(|&(listed, _)| listed == order);
        let gallery = self.clone();
        ui::tabs(
            &ORDERS.map(|(_, label)| label),
            chosen.unwrap_or(0),
            move |index| {
                let order = ORDERS[index].0;
                gallery.go_to(Query {
                    order,
                    page: 0,
                    ..gallery.query()
                });
            },
        )
    }

    fn search_field(self: &Rc<Self>) -> El {
        let field = el("input", "")
            .attr("type", "text")
            .label("Search")
            .attr("placeholder", "Search")
            .attr("enterkeyhint", "search")
            .attr("maxlength", &MAX_NAME_CHARS.to_string())
            .attr("dir", "auto")
            .attr("value", &self.query().search);
        let (input, gallery): (HtmlInputElement, _) = (field.node().unchecked_into(), self.clone());
        field.on("input", move |_| {
            let (search, waiting) = (input.value().trim().to_owned(), Rc::downgrade(&gallery));
            let apply = move || {
                if let Some(gallery) = waiting.upgrade() {
                    gallery.go_to(Query {
                        search,
                        page: 0,
                        ..gallery.query()
                    });
                }
            };
            gallery
                .typing_timer
                .replace(Some(Timeout::new(TYPING_PAUSE_MS, apply)));
        })
    }
}
