//! Time trial: one level against the clock and a ghost, with no lives.

use std::rc::Rc;

use flagrush_shared::level::CatalogEntry;
use flagrush_shared::run::Run;

use super::opponent::Opponent;
use super::panels;
use super::screen::GameScreen;
use super::solo_game::{GameServices, SoloGame};
use crate::app::App;
use crate::audio::Cue;
use crate::navigation::{Screen, static_screen};
use crate::platform::http::{RequestError, escape};
use crate::play::{Ghost, RecordedRun};
use crate::screens::dead_end::dead_end;
use crate::services::Levels;
use crate::ui::{self, El, el};
use crate::{records, widgets};

/// `rest` is a level's id, and perhaps a slash and the id of a stored run.
pub fn open(app: &App, _head: &str, rest: &str) -> Rc<dyn Screen> {
    let (id, run_id) = rest.split_once('/').unwrap_or((rest, ""));
    let (trials, opponent) = (TimeTrials::new(app), Opponent::from_address(run_id));
    let known = app.levels.catalog().get(id).cloned();
    if let Some(entry) = known {
        return trials.against(entry, opponent);
    }
    let (api, router, address) = (app.api, app.router, app.router.address());
    let show = move |found: Result<CatalogEntry, RequestError>| {
        if router.address() == address {
            router.show(match found {
                Ok(entry) => trials.against(entry, opponent),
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
}

impl TimeTrials {
    pub fn new(app: &App) -> Self {
        Self {
            services: GameServices::new(app),
            levels: app.levels,
        }
    }

    /// A time trial against `ghost`, or else the player's best.
    pub fn start(self, entry: CatalogEntry, ghost: Option<Ghost>) -> Rc<dyn Screen> {
        self.against(entry, ghost.map_or(Opponent::OwnBest, Opponent::Given))
    }

    fn against(self, entry: CatalogEntry, opponent: Opponent) -> Rc<dyn Screen> {
        let recorded = RecordedRun::new(Run::race(entry.level.clone()));
        Rc::new(TimeTrialScreen {
            game: SoloGame::new(self.services, recorded),
            levels: self.levels,
            entry,
            opponent,
        })
    }
}

struct TimeTrialScreen {
    game: SoloGame,
    levels: &'static Levels,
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
        panels::menu_address(self.entry.world)
    }

    fn on_ready(self: &Rc<Self>) {
        self.opponent.load(self);
        let game = &self.game;
        let mut lines = vec![
            panels::headline(&self.entry.level.name),
            el("p", "").text("The clock starts when you move"),
        ];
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
        facts.extend(self.gap_line());
        facts.extend(self.medal_line(time_ms));
        let entries = self.levels.entries();
        let mut from_here = entries.iter().skip_while(|entry| entry.id != self.entry.id);
        if let Some(next) = from_here.nth(1) {
            let address = format!("trial/{}", escape(&next.id));
            buttons.push(ui::link("Next level", &address));
        }
        let board = format!("scores/{}", escape(&self.entry.id));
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
    /// None against the player's own best, since the receipt has that gap.
    fn gap_line(&self) -> Option<El> {
        let state = self.game.state();
        let is_own = matches!(self.opponent, Opponent::OwnBest);
        let ghost = state.ghost.as_ref().filter(|_| !is_own)?;
        let line = el("p", "center").child(panels::gap(ghost.gap_ms(&state.recorded)?));
        Some(line.text(" against ").child(ui::name(&ghost.name)))
    }

    /// The medal that this run earned, whatever the player's best has, and the time for the next.
    fn medal_line(&self, time_ms: u32) -> Option<El> {
        let medals = records::medals(&self.entry)?;
        let mut line = el("div", "row center");
        if let Some(medal) = medals.earned(time_ms) {
            line = line
                .child(ui::icon(widgets::medal_icon(medal)))
                .child(ui::text(&format!("{} medal", medal.name())));
        }
        let next = match medals.next(Some(time_ms)) {
            Some(next) => format!("{} at {}", next.name(), ui::time(medals.time_ms(next))),
            None => "Every medal won".into(),
        };
        Some(line.child(el("span", "note").text(&next)))
    }
}
