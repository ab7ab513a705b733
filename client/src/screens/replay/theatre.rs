//! Watching a run: its clock, and the shortcuts that work it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use flagrush_shared::course::Mode;
use flagrush_shared::protocol::api::StoredRun;
use web_sys::KeyboardEvent;

use super::deck::Deck;
use super::timeline::Timeline;
use crate::app::{App, Command, Playtest, Screen};
use crate::draw::Scene;
use crate::platform::clock::Frame;
use crate::play::{self, Hud, Playback};
use crate::records::{Board, Replay};
use crate::ui::{El, el, focus};

/// Each speed's label, and the ticks that it plays in the time of one.
pub const SPEEDS: [(&str, f32); 5] = [
    ("1/4x", 0.25),
    ("1/2x", 0.5),
    ("1x", 1.0),
    ("2x", 2.0),
    ("4x", 4.0),
];
const NORMAL_SPEED: usize = 2;

pub struct Theatre {
    pub app: &'static App,
    /// The run's id.
    pub id: String,
    pub stored: StoredRun,
    pub board: Board,
    pub timeline: Timeline,
    pub playback: RefCell<Playback>,
    pub is_paused: Cell<bool>,
    /// An index into [`SPEEDS`].
    pub speed: Cell<usize>,
    pub deck: Deck,
    /// How far the picture is from the last tick to the next.
    fraction: Cell<f32>,
    /// The same for the page's own clock, on the last frame.
    clock_fraction: Cell<f32>,
    hud: Hud,
}

impl Theatre {
    pub fn new(app: &'static App, id: &str, replay: Replay) -> Rc<Self> {
        let timeline = Timeline::new(replay.course, replay.recording.tape);
        app.cut();
        Rc::new(Self {
            app,
            id: id.into(),
            board: Board::parse(&replay.stored.level),
            stored: replay.stored,
            playback: RefCell::new(Playback::new(timeline.at(0), timeline.tape.clone())),
            timeline,
            is_paused: Cell::new(false),
            speed: Cell::new(NORMAL_SPEED),
            deck: Deck::new(),
            fraction: Cell::new(0.0),
            clock_fraction: Cell::new(0.0),
            hud: Hud::new(None),
        })
    }

    pub fn tick(&self) -> u32 {
        self.playback.borrow().recorded.run.tick()
    }

    /// Whether the last tick and its ceremony have been shown.
    pub fn is_at_end(&self) -> bool {
        let take = &self.playback.borrow().recorded;
        take.run.tick() >= self.timeline.tape.ticks() && (take.is_outro_over() || !take.is_halted())
    }

    pub fn seek(self: &Rc<Self>, tick: u32) {
        self.playback.replace(Playback::new(
            self.timeline.at(tick),
            self.timeline.tape.clone(),
        ));
        self.app.display.reset();
        self.redraw_controls();
    }

    pub fn set_paused(self: &Rc<Self>, is_paused: bool) {
        if !is_paused && self.is_at_end() {
            self.seek(0);
        }
        self.is_paused.set(is_paused);
        self.app.audio.set_paused(is_paused);
        self.redraw_controls();
    }

    pub fn set_speed(self: &Rc<Self>, speed: usize) {
        self.speed.set(speed.min(SPEEDS.len() - 1));
        self.redraw_controls();
    }

    fn step_by(self: &Rc<Self>, ticks: i32) {
        self.seek(self.tick().saturating_add_signed(ticks));
        self.set_paused(true);
    }

    fn advance(self: &Rc<Self>, elapsed_ticks: f32) {
        let due = self.fraction.get() + elapsed_ticks * SPEEDS[self.speed.get()].1;
        self.fraction.set(due - (due as u32) as f32);
        for _ in 0..due as u32 {
            if self.is_at_end() {
                return self.set_paused(true);
            }
            self.playback.borrow_mut().step();
        }
    }
}

impl Screen for Theatre {
    fn view(self: Rc<Self>) -> El {
        el("div", "slot").child(self.hud.el()).child(self.deck())
    }

    fn playtest(&self) -> Playtest {
        let phase = if self.is_paused.get() {
            "paused"
        } else {
            "playing"
        };
        Playtest {
            phase,
            ..Playtest::of("replay", &self.playback.borrow().recorded.run)
        }
    }

    fn frame(self: Rc<Self>, app: &'static App, frame: Frame) {
        let elapsed_ticks =
            frame.ticks as f32 + frame.fraction - self.clock_fraction.replace(frame.fraction);
        if !self.is_paused.get() {
            self.advance(elapsed_ticks.max(0.0));
        }
        let events = self.playback.borrow_mut().recorded.drain_events();
        let take = &self.playback.borrow().recorded;
        let scene = take.scene(Frame {
            fraction: self.fraction.get(),
            ..frame
        });
        play::present(
            app,
            Scene {
                look: app.look(),
                ..scene
            },
            &events,
        );
        if let (Mode::Campaign, Some(level)) = (take.run.mode(), take.run.level()) {
            self.hud.title.set(&level.name);
        }
        self.hud.update(&take.run);
        self.deck.update(&take.run);
    }

    fn command(self: Rc<Self>, command: Command) -> bool {
        match command {
            Command::Pause | Command::Confirm => self.set_paused(!self.is_paused.get()),
            Command::Retry => {
                self.seek(0);
                self.set_paused(false);
            }
            Command::Back | Command::Away => return false,
        }
        true
    }

    fn key(self: Rc<Self>, event: &KeyboardEvent) -> bool {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return false;
        }
        match event.key().as_str() {
            " " if !focus::is_on("button") => self.set_paused(!self.is_paused.get()),
            "," => self.step_by(-1),
            "." => self.step_by(1),
            "-" => self.set_speed(self.speed.get().saturating_sub(1)),
            "+" | "=" => self.set_speed(self.speed.get() + 1),
            _ => return false,
        }
        true
    }
}
