//! The screen of a solo game. What differs between campaign, time trial and endless is a `Format`.

pub mod campaign;
pub mod endless;
mod frames;
mod panels;
pub mod trial;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use flagrush_shared::course::Course;
use flagrush_shared::run::{Recording, Run, Spec};

use crate::app::{App, Screen};
use crate::audio::Cue;

use crate::platform::{device, http::Failure};
use crate::play::{Arena, Ghost, Pacer};
use crate::records::{self, Receipt};
use crate::ui::{self, El, Slot, el};

/// How long a banner outstays the moment that it announces.
const BANNER_STEPS: u32 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// The clock waits for the first key.
    Ready,
    /// This includes the flagpole slide and the fall of a lost life.
    Playing,
    Paused,
    /// Between the levels of a campaign.
    Cleared,
    Results,
}

trait Format {
    fn name(&self) -> &'static str;
    /// The address that leaving leads to.
    fn exit(&self) -> String;
    /// Puts up the title of a level or run that is about to start.
    fn introduce(&self, game: &Rc<Game>);
    /// The run has just reached a flagpole or been stopped by a death.
    fn halt(&self, game: &Rc<Game>);
    /// The ceremony that followed is over.
    fn conclude(&self, game: &Rc<Game>);
    fn retry(&self, game: &Rc<Game>);
    /// Called on each frame of play.
    fn follow(&self, _game: &Game) {}
}

struct Game {
    app: &'static App,
    format: Box<dyn Format>,
    /// The id of the course's first level.
    level: String,
    arena: Arena,
    pacer: RefCell<Option<Pacer>>,
    /// Where an endless run's best is marked on the track.
    best_x: Cell<Option<i64>>,
    phase: Cell<Phase>,
    banner: Slot,
    banner_steps: Cell<u32>,
    cover: Slot,
    /// What became of the run that has just ended, until the results show it.
    receipt: Cell<Option<Receipt>>,
}

impl Game {
    fn new(app: &'static App, level: &str, run: Run, format: Box<dyn Format>) -> Rc<Self> {
        Rc::new_cyclic(|game: &Weak<Self>| {
            let game = game.clone();
            let on_pause = move || _ = game.upgrade().inspect(Self::pause);
            Self {
                app,
                format,
                level: level.into(),
                arena: Arena::new(app, run, None, Some(Box::new(on_pause))),
                pacer: RefCell::default(),
                best_x: Cell::new(None),
                phase: Cell::new(Phase::Ready),
                banner: Slot::default(),
                banner_steps: Cell::new(0),
                cover: Slot::default(),
                receipt: Cell::new(None),
            }
        })
    }

    fn course(&self) -> Course {
        self.arena.take().run.course().clone()
    }

    fn recording(&self) -> Recording {
        Recording {
            spec: Spec::of(&self.level, &self.course()),
            tape: self.arena.take().tape.clone(),
        }
    }

    fn submit(&self) {
        let take = self.arena.take();
        self.receipt.set(Some(records::submit(
            self.app,
            &self.level,
            &take.run,
            &take.tape,
        )));
        device::ask_to_keep_storage();
    }

    fn restart(self: &Rc<Self>, run: Run) {
        self.arena.restart(run);
        self.pacer.take();
        self.receipt.take();
        self.get_ready();
    }

    fn get_ready(self: &Rc<Self>) {
        self.enter(Phase::Ready);
        self.format.introduce(self);
    }

    fn enter(&self, phase: Phase) {
        self.phase.set(phase);
        self.cover.clear();
        self.app.audio.set_paused(phase == Phase::Paused);
    }

    fn race(&self, ghost: &Ghost) {
        self.pacer.replace(Some(Pacer::new(self.course(), ghost)));
    }

    /// Races the stored run `run_id`, or the player's best if that is empty.
    fn race_stored(self: &Rc<Self>, run_id: &str) {
        let game = Rc::downgrade(self);
        let reply = move |ghost: Result<Option<Ghost>, Failure>| match (game.upgrade(), ghost) {
            (Some(game), Ok(Some(ghost))) => game.race(&ghost),
            (Some(_), Err(failure)) => {
                ui::toast(&format!("There is no ghost to race. {}", failure.message()))
            }
            _ => {}
        };
        records::ghost(
            self.app,
            &self.course(),
            Some(run_id).filter(|id| !id.is_empty()),
            Box::new(reply),
        );
    }

    fn announce(&self, content: Vec<El>) {
        self.banner
            .set(el("div", "banner").attr("role", "status").children(content));
        self.banner_steps.set(BANNER_STEPS);
    }

    fn pause(self: &Rc<Self>) {
        if self.is_steering() {
            self.app.audio.cue(Cue::Pause);
            self.show_panel(Phase::Paused, self.pause_panel());
        }
    }

    fn resume(self: &Rc<Self>) {
        let has_begun = self.arena.take().run.stage_tick() > 0;
        if has_begun {
            self.enter(Phase::Playing)
        } else {
            self.get_ready()
        }
    }

    fn begin(&self) {
        self.enter(Phase::Playing);
        // The title has been read by now, and would hide the first jump.
        self.banner_steps.set(BANNER_STEPS / 2);
    }
}

/// The large line of a banner. It may be a name that someone typed.
fn headline(text: &str) -> El {
    ui::heading("").child(el("bdi", "").text(text))
}
