//! A stored run, to watch at `#replay/ID` or to race at `#replay/ID/race`.

mod controls;
mod details;
mod player;
mod seekable_run;
mod watch;

use std::rc::Rc;

use details::RunDetails;
use flagrush_shared::board::BoardName;
use flagrush_shared::course::Course;
use flagrush_shared::level::CatalogEntry;
use seekable_run::SeekableRun;
use watch::WatchScreen;

use super::game::TimeTrials;
use crate::app::App;
use crate::navigation::{Playtest, Router, Screen};
use crate::platform::http::{RequestError, escape};
use crate::play::Ghost;
use crate::play::Presenter;
use crate::records::{Replay, fetch_replay};
use crate::services::{Api, Levels};
use crate::ui::{self, El, Slot};

/// Shows until the run has arrived, or says why it has not.
struct ReplayLoader {
    api: &'static Api,
    levels: &'static Levels,
    router: &'static Router,
    presenter: Presenter,
    trials: TimeTrials,
    run: String,
    to_race: bool,
    message: Slot,
}

pub fn open(app: &App, _head: &str, rest: &str) -> Rc<dyn Screen> {
    let (run, action) = rest.split_once('/').unwrap_or((rest, ""));
    Rc::new(ReplayLoader {
        api: app.api,
        levels: app.levels,
        router: app.router,
        presenter: app.presenter(),
        trials: TimeTrials::new(app),
        run: run.into(),
        to_race: action == "race",
        message: Slot::default(),
    })
}

impl Screen for ReplayLoader {
    fn view(self: Rc<Self>) -> El {
        self.message.set(ui::text("Loading the run…"));
        self.load();
        ui::page("Replay", "scores", vec![self.message.el()])
            .keep(self.api.changes.subscribe(move || self.load()))
    }

    fn playtest(&self) -> Playtest {
        Playtest::menu("loading")
    }
}

impl ReplayLoader {
    fn load(self: &Rc<Self>) {
        let loader = Rc::downgrade(self);
        let receive = move |replay| _ = loader.upgrade().map(|loader| loader.receive(replay));
        fetch_replay(self.api, &self.run, Box::new(receive));
    }

    fn receive(&self, replay: Result<Replay, RequestError>) {
        let reason = match replay {
            Ok(replay) => return self.show(replay),
            Err(RequestError::Unreachable) => self
                .api
                .status()
                .unavailable_reason()
                .unwrap_or_default()
                .into(),
            Err(error) => format!("This run cannot be shown: {}.", error.message()),
        };
        self.message.set(ui::stack(vec![
            ui::text(&reason),
            ui::link("High scores", "scores").class("primary").focused(),
        ]));
    }

    fn show(&self, replay: Replay) {
        let (
            Replay {
                stored,
                course,
                recording,
            },
            today,
        ) = (replay, self.api.today());
        let board = BoardName::parse(&stored.level, today);
        match course {
            _ if self.to_race && board == BoardName::Daily(today) => self
                .router
                .redirect(&format!("daily/{}", escape(&self.run))),
            // The level is raced as it was then, and the time goes on that version's board.
            Course::Level(level) if self.to_race => {
                let current = self.levels.get(&stored.level);
                let entry = current
                    .filter(|entry| entry.level.version == level.version)
                    .unwrap_or(CatalogEntry {
                        id: stored.level,
                        level,
                        route: None,
                        world: None,
                    });
                let ghost = Ghost {
                    name: stored.name,
                    tape: recording.tape,
                };
                self.router.show(self.trials.start(entry, Some(ghost)));
            }
            course => {
                let details = RunDetails {
                    api: self.api,
                    id: self.run.clone(),
                    board,
                    stored,
                };
                let seekable_run = SeekableRun::new(course, recording.tape);
                self.router.show(WatchScreen::new(
                    self.presenter,
                    self.levels,
                    details,
                    seekable_run,
                ));
            }
        }
    }
}
