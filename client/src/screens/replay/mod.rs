//! A stored run, to watch at `#replay/ID` or to race at `#replay/ID/race`.

mod deck;
mod share;
mod theatre;
mod timeline;

use std::rc::{Rc, Weak};

use flagrush_shared::course::Course;
use theatre::Theatre;

use super::trial;
use crate::app::{App, Playtest, Screen, Track};
use crate::platform::http::{Failure, escape};
use crate::play::Ghost;
use crate::records::{self, Board, Replay};
use crate::ui::{self, El, Slot};

/// Stands in until the run has arrived, or says why it has not.
struct Loader {
    app: &'static App,
    run: String,
    to_race: bool,
    message: Slot,
}

pub fn open(app: &'static App, _head: &str, rest: &str) -> Rc<dyn Screen> {
    let (run, action) = rest.split_once('/').unwrap_or((rest, ""));
    Rc::new(Loader {
        app,
        run: run.into(),
        to_race: action == "race",
        message: Slot::default(),
    })
}

/// Where a run on this board is raced as a ghost. Campaigns and past days are only watched.
pub fn race_address(board: &Board, run: &str) -> Option<String> {
    let can_be_raced = !board.is_scored() || *board == Board::Daily(records::today());
    can_be_raced.then(|| format!("replay/{}/race", escape(run)))
}

impl Screen for Loader {
    fn view(self: Rc<Self>) -> El {
        self.message.set(ui::text("Loading the run…"));
        self.load();
        ui::page("Replay", "scores", vec![self.message.el()])
    }

    fn playtest(&self) -> Playtest {
        Playtest::menu("loading")
    }

    fn server_changed(self: Rc<Self>) {
        self.load();
    }
}

impl Loader {
    fn load(self: &Rc<Self>) {
        let loader: Weak<Self> = Rc::downgrade(self);
        let show = move |replay| _ = loader.upgrade().map(|loader| loader.show(replay));
        records::fetch_replay(self.app, &self.run, Box::new(show));
    }

    fn show(&self, replay: Result<Replay, Failure>) {
        let reason = match replay {
            Ok(replay)
                if self.to_race
                    && Board::parse(&replay.stored.level) == Board::Daily(records::today()) =>
            {
                return self.app.redirect(&format!("daily/{}", escape(&self.run)));
            }
            Ok(replay) => return self.app.show(self.screen(replay)),
            Err(Failure::Unreachable) => self.app.link().excuse().unwrap_or_default().into(),
            Err(failure) => format!("This run cannot be shown: {}.", failure.message()),
        };
        self.message.set(ui::stack(vec![
            ui::text(&reason),
            ui::link("High scores", "scores").class("primary").focused(),
        ]));
    }

    fn screen(&self, replay: Replay) -> Rc<dyn Screen> {
        let app = self.app;
        let (Course::Level(level), true) = (&replay.course, self.to_race) else {
            return Theatre::new(app, &self.run, replay);
        };
        // The level is raced as it was then, and the time goes on that version's board.
        let id = replay.stored.level;
        let current = app
            .catalog()
            .get(&id)
            .filter(|track| track.level.version == level.version)
            .cloned();
        let track = current.unwrap_or_else(|| Track {
            id,
            level: level.clone(),
            route: None,
            world: None,
        });
        trial::against(
            app,
            track,
            Some(Ghost {
                name: replay.stored.name,
                tape: replay.recording.tape,
            }),
        )
    }
}
