//! Time trial: one level against the clock and a ghost, with no lives.

use std::rc::Rc;

use flagrush_shared::level::CatalogEntry;
use flagrush_shared::run::Run;

use super::opponent::Opponent;
use super::panels;
use super::screen::GameScreen;
use super::solo_game::{GameServices, SoloGame};
use super::splits::splits;
use super::targets::targets;
use crate::app::App;
use crate::audio::Cue;
use crate::navigation::{Router, Screen, static_screen};
use crate::platform::http::{RequestError, escape};
use crate::play::{Ghost, RecordedRun};
use crate::screens::dead_end::dead_end;
use crate::services::Levels;
use crate::ui::{self, El, el};
use crate::widgets;

/// `rest` is a level's id, and perhaps a slash and the id of a stored run or `champion`.
pub fn open(app: &App, _head: &str, rest: &str) -> Rc<dyn Screen> {
    let (id, run_id) = rest.split_once('/').unwrap_or((rest, ""));
    let (trials, run_id) = (TimeTrials::new(app), run_id.to_owned());
    if let Some(entry) = app.levels.get(id) {
        return trials.at_address(entry, &run_id);
    }
    let (api, router, address) = (app.api, app.router, app.router.address());
    let show = move |found: Result<CatalogEntry, RequestError>| {
        if router.address() == address {
            router.show(match found {
                Ok(entry) => trials.at_address(entry, &run_id),
                Err(error) => dead_end(api, router, "Time trial", error.message()),
            });
        }
    };
    app.levels.find(id, Box::new(show));
    let page = ui::page("Time trial", "", vec![ui::text("Loading the level…")]);
    static_screen("loading", page)
}

/// Starts time trials, for screens that have a level in hand.
#[derive(Clone, Copy)]
pub struct TimeTrials {
    services: GameServices,
    levels: &'static Levels,
    router: &'static Router,
}

impl TimeTrials {
    pub fn new(app: &App) -> Self {
        Self {
            services: GameServices::new(app),
            levels: app.levels,
            router: app.router,
        }
    }

    /// A time trial against `ghost`, or else the player's best.
    pub fn start(self, entry: CatalogEntry, ghost: Option<Ghost>) -> Rc<dyn Screen> {
        self.against(entry, ghost.map_or(Opponent::OwnBest, Opponent::Given))
    }

    fn at_address(self, entry: CatalogEntry, run_id: &str) -> Rc<dyn Screen> {
        let opponent = Opponent::on_level(&entry, run_id);
        self.against(entry, opponent)
    }

    fn against(self, entry: CatalogEntry, opponent: Opponent) -> Rc<dyn Screen> {
        let recorded = RecordedRun::new(Run::race(entry.level.clone()));
        Rc::new(TimeTrialScreen {
            game: SoloGame::new(self.services, recorded),
            levels: self.levels,
            router: self.router,
            entry,
            opponent,
        })
    }
}

struct TimeTrialScreen {
    game: SoloGame,
    levels: &'static Levels,
    router: &'static Router,
    entry: CatalogEntry,
    opponent: Opponent,
}

impl GameScreen for TimeTrialScreen {
    fn game(&self) -> &SoloGame {
        &self.game
    }

    fn name(&self) -> &'static str {
        "trial"
    }

    fn exit_address(&self) -> String {
        let id = &self.entry.id;
        if self.game.services.records.is_todays_track(id) {
            "track".into()
        } else if self.levels.track_id(id).is_some() {
            "solo/tracks".into()
        } else if self.levels.is_published(id) {
            format!("level/{}", escape(id))
        } else {
            panels::menu_address(self.entry.world)
        }
    }

    fn on_ready(self: &Rc<Self>) {
        self.opponent.load(self);
        let game = &self.game;
        let mut lines = vec![panels::headline(&self.entry.level.name)];
        lines.extend(widgets::author_line(game.services.records, &self.entry.id));
        lines.push(el("p", "").text("The clock starts when you move"));
        if game.services.records.best(&game.course()).is_none() {
            lines.push(game.control_hints());
        }
        game.show_banner(lines);
    }

    fn on_halted(self: &Rc<Self>) {
        let time_ms = self.game.run().time_ms();
        if let Some(time_ms) = time_ms {
            self.game
                .show_banner(vec![panels::headline(&ui::time(time_ms))]);
            self.game.submit(&self.entry.id);
        }
    }

    fn on_outro_over(self: &Rc<Self>) {
        let mut buttons = vec![self.retry_button("Retry").class("primary").focused()];
        let Some(time_ms) = self.game.run().time_ms() else {
            self.game.cue(Cue::GameOver);
            return self.show_results("Out of time", Vec::new(), buttons);
        };
        let mut facts = vec![panels::figure(&ui::time(time_ms))];
        let (records, router) = (self.game.services.records, self.router);
        facts.push(targets(records, router, &self.entry, time_ms));
        facts.extend(splits(&self.game.state()));
        let board = if records.is_todays_track(&self.entry.id) {
            facts.push(widgets::streak_line(records));
            "track".into()
        } else {
            format!("scores/{}", escape(&self.entry.id))
        };
        buttons.extend(self.next_link());
        buttons.push(ui::link("High scores", &board));
        self.game.cue(Cue::Cleared);
        self.show_results("Results", facts, buttons);
    }

    fn retry(self: &Rc<Self>) {
        self.game.restart(Run::race(self.entry.level.clone()));
        self.opponent.load(self);
    }
}

impl TimeTrialScreen {
    /// The catalog's next level, or another track of the same grade.
    fn next_link(&self) -> Option<El> {
        if let Some(track) = self.levels.track_id(&self.entry.id) {
            let next = Levels::random_track(track.grade);
            return Some(ui::link("New track", &format!("trial/{next}")));
        }
        let entries = self.levels.entries();
        let mut from_here = entries.iter().skip_while(|entry| entry.id != self.entry.id);
        let address = format!("trial/{}", escape(&from_here.nth(1)?.id));
        Some(ui::link("Next level", &address))
    }
}
