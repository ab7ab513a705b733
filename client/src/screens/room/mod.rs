//! Racing together: the lobby, the race and its results, in a server's room or against bots.
//!
//! All that is known about the room is in a [`Session`]. This screen feeds it the time, the keys
//! and the [`wire`], and shows what it holds.

mod banners;
mod controls;
mod courses;
mod hud;
mod invite;
mod lobby;
mod members;
mod parts;
mod pump;
mod results;
mod roster;
mod scene;
mod strip;
mod trouble;
mod wire;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use flagrush_shared::prediction::Session;
use flagrush_shared::protocol::{Intent, Phase, Pick, Refusal, Request, RoomCode, SeatId};
use flagrush_shared::search::Strength;
use gloo_timers::callback::Interval;
use web_sys::KeyboardEvent;

use crate::app::{App, Command, Link, Playtest, RivalState, Screen};
use crate::platform::{clock::Frame, random};
use crate::records::Receipt;
use crate::ui::{El, Slot};
use hud::RaceHud;
pub use invite::local_warning;
use parts::{Layout, Part};
use wire::Wire;

/// The field of "Race bots".
const BOTS: [Strength; 5] = [
    Strength::Easy,
    Strength::Easy,
    Strength::Medium,
    Strength::Medium,
    Strength::Hard,
];
/// A hidden tab gets no frames, so a timer keeps its racer in step with the room.
const HIDDEN_PUMP_MS: u32 = 250;

struct RoomScreen {
    app: &'static App,
    /// None for the room that runs inside the page.
    code: Option<RoomCode>,
    session: RefCell<Session>,
    wire: RefCell<Wire>,
    /// What buttons have asked for. It is sent with the next frame, since a handler may run while
    /// the session is being drawn.
    asked: RefCell<Vec<Request>>,
    pumped_ms: Cell<f64>,
    _timer: Interval,

    layout: Cell<Option<Layout>>,
    root: Slot,
    parts: RefCell<Vec<Part>>,
    hud: RefCell<Option<RaceHud>>,
    /// Counts the room's changes, so that parts can tell when to draw again.
    changes: Cell<u32>,
    next_refresh_ms: Cell<f64>,

    /// The lobby's panels are put away, to run around.
    is_warming_up: Cell<bool>,
    /// The player has yet to be told that their finishes are public.
    owes_notice: Cell<bool>,
    /// Who is showing which emote, and until when.
    emotes: RefCell<Vec<(SeatId, u8, f64)>>,
    /// What became of the player's finish in this race.
    receipt: RefCell<Option<Receipt>>,
    /// The ids and names of the server's newest published levels.
    published: RefCell<Vec<(String, String)>>,
}

/// `#room`, `#room/new/LEVEL`, `#room/CODE`, `#bots` and `#bots/LEVEL`.
pub fn open(app: &'static App, head: &str, rest: &str) -> Rc<dyn Screen> {
    if head == "bots" {
        let screen = RoomScreen::new(app, None, Intent::Open, rest);
        BOTS.into_iter()
            .for_each(|strength| screen.ask(Request::AddBot(strength)));
        screen.ask(Request::Start);
        return screen;
    }
    if let (Link::Exported, Some(excuse)) = (app.link(), app.link().excuse()) {
        return trouble::dead_end(app, excuse);
    }
    if rest.is_empty() || rest.starts_with("new/") {
        let code = RoomCode::from_random(random());
        return RoomScreen::new(
            app,
            Some(code),
            Intent::Open,
            rest.trim_start_matches("new/"),
        );
    }
    match RoomCode::parse(rest) {
        Some(code) => RoomScreen::new(app, Some(code), Intent::Join, ""),
        None => trouble::dead_end(app, Refusal::NoSuchRoom.reason()),
    }
}

impl RoomScreen {
    /// With a `level`, that is the course in place of the first cup.
    fn new(app: &'static App, code: Option<RoomCode>, intent: Intent, level: &str) -> Rc<Self> {
        let (catalog, player) = (Arc::new(app.catalog().clone()), app.player());
        let screen = Rc::new_cyclic(|screen: &Weak<Self>| {
            let screen = screen.clone();
            Self {
                app,
                code,
                wire: RefCell::new(Wire::new(code, &catalog)),
                session: RefCell::new(Session::new(
                    catalog,
                    intent,
                    player.secret,
                    player.name,
                    player.look,
                )),
                asked: RefCell::default(),
                pumped_ms: Cell::new(0.0),
                _timer: Interval::new(HIDDEN_PUMP_MS, move || {
                    _ = screen.upgrade().inspect(Self::pump_if_hidden)
                }),
                layout: Cell::new(None),
                root: Slot::default(),
                parts: RefCell::default(),
                hud: RefCell::default(),
                changes: Cell::new(0),
                next_refresh_ms: Cell::new(0.0),
                is_warming_up: Cell::new(false),
                owes_notice: Cell::new(code.is_some()),
                emotes: RefCell::default(),
                receipt: RefCell::default(),
                published: RefCell::default(),
            }
        });
        if !level.is_empty() {
            screen.ask(Request::Choose {
                picks: vec![Pick::Level(level.into())],
                time_attack: false,
            });
        }
        screen
    }

    fn ask(&self, request: Request) {
        self.asked.borrow_mut().push(request);
    }
}

impl Screen for RoomScreen {
    fn view(self: Rc<Self>) -> El {
        self.root.el()
    }

    fn frame(self: Rc<Self>, app: &'static App, frame: Frame) {
        self.pump(frame.now_ms);
        scene::pick_racer_to_watch(&mut self.session.borrow_mut(), app);
        self.refresh(frame.now_ms);
        if !self.show_scene(frame.now_ms) {
            app.draw_backdrop(frame);
        }
    }

    fn playtest(&self) -> Playtest {
        let session = self.session.borrow();
        let screen = self.layout.get().map_or("connecting", Layout::name);
        let Some(field) = &session.field else {
            return Playtest::menu(screen);
        };
        let rivals = field
            .rivals
            .iter()
            .map(|rival| rival.replica.lane())
            .map(|lane| {
                let name = session
                    .view
                    .member(lane.seat())
                    .map_or("", |member| &member.name);
                RivalState::of(name, lane.run())
            });
        Playtest {
            phase: if field.since_go < 0 {
                "ready"
            } else if field.own().is_some() {
                "playing"
            } else {
                "watching"
            },
            rivals: rivals.collect(),
            corrections: session.corrections,
            ..field.own().map_or(Playtest::menu(screen), |own| {
                Playtest::of(screen, own.lane().run())
            })
        }
    }

    fn is_steering(&self) -> bool {
        self.steers(&self.session.borrow())
    }

    fn command(self: Rc<Self>, command: Command) -> bool {
        self.obey(command)
    }

    fn key(self: Rc<Self>, event: &KeyboardEvent) -> bool {
        self.use_key(event)
    }

    fn server_changed(self: Rc<Self>) {
        self.note_change();
    }
}

impl Drop for RoomScreen {
    /// In a cup the seat is kept, with its points, for a player who only went to look at a board.
    fn drop(&mut self) {
        if self.session.get_mut().view.phase == Phase::Lobby {
            self.wire.get_mut().send(Request::Leave);
        }
    }
}
