//! Endless runs: on a random course, or on the course of the day.

use std::cell::RefCell;
use std::rc::Rc;

use flagrush_shared::course::{Course, endless};
use flagrush_shared::level::TILE;
use flagrush_shared::run::{ENDLESS_COIN_POINTS, Run};

use super::opponent::Opponent;
use super::panels;
use super::screen::GameScreen;
use super::solo_game::{GameServices, SoloGame};
use super::state::GamePhase;
use crate::app::App;
use crate::audio::Cue;
use crate::draw::pictures::Icon;
use crate::navigation::Screen;
use crate::platform;
use crate::play::RecordedRun;
use crate::services::Api;
use crate::ui::{self, El, el};

struct EndlessScreen {
    game: SoloGame,
    api: &'static Api,
    is_daily: bool,
    /// Only a daily run has one.
    opponent: RefCell<Opponent>,
}

/// `#endless`, `#daily`, and `#daily/ID` to race a stored run.
pub fn open(app: &App, head: &str, rest: &str) -> Rc<dyn Screen> {
    let is_daily = head == "daily";
    let recorded = RecordedRun::new(new_run(app.api, is_daily));
    Rc::new(EndlessScreen {
        game: SoloGame::new(GameServices::new(app), recorded),
        api: app.api,
        is_daily,
        opponent: RefCell::new(Opponent::from_address(rest)),
    })
}

fn new_run(api: &Api, is_daily: bool) -> Run {
    Run::new(Course::Endless(if is_daily {
        api.today()
    } else {
        endless::random_seed(platform::random() as u32)
    }))
}

impl GameScreen for EndlessScreen {
    fn game(&self) -> &SoloGame {
        &self.game
    }

    fn name(&self) -> &'static str {
        if self.is_daily { "daily" } else { "endless" }
    }

    fn exit_address(&self) -> String {
        "solo/endless".into()
    }

    fn on_ready(self: &Rc<Self>) {
        self.load_best_and_ghost();
        let title = if self.is_daily {
            "Daily run"
        } else {
            "Endless"
        };
        self.game.show_banner(vec![
            panels::headline(title),
            el("p", "").text("Jump to start"),
            self.game.control_hints(),
        ]);
    }

    /// The day may change, or the server may say what it is, while the run waits to start.
    fn on_frame(self: &Rc<Self>) {
        if self.game.phase() == GamePhase::Ready && self.has_day_changed() {
            self.new_course();
            self.on_ready();
        }
    }

    fn on_halted(self: &Rc<Self>) {
        self.game.clear_banner();
        self.game.submit("");
    }

    fn on_outro_over(self: &Rc<Self>) {
        let game = &self.game;
        game.cue(if game.is_best() {
            Cue::Medal
        } else {
            Cue::GameOver
        });
        let other = if self.is_daily {
            ui::link("Today's board", "scores/daily")
        } else {
            ui::link("Daily run", "daily")
        };
        let again = self.retry_button("Run again").class("primary").focused();
        let facts = vec![
            panels::figure(&game.run().score().to_string()),
            score_lines(&game.run()),
        ];
        self.show_results("Run over", facts, vec![again, other]);
    }

    fn retry(self: &Rc<Self>) {
        self.new_course();
        self.load_best_and_ghost();
        self.game.begin();
    }
}

impl EndlessScreen {
    fn has_day_changed(&self) -> bool {
        self.is_daily
            && !matches!(*self.game.run().course(), Course::Endless(day) if day == self.api.today())
    }

    fn new_course(&self) {
        if self.has_day_changed() {
            self.opponent.replace(Opponent::OwnBest);
        }
        self.game.restart(new_run(self.api, self.is_daily));
    }

    fn load_best_and_ghost(self: &Rc<Self>) {
        let best = (self.game.services.records).best_distance(&self.game.course());
        self.game.state_mut().best_x =
            best.map(|best| (i64::from(endless::START_COLUMN) + i64::from(best)) * TILE);
        if self.is_daily {
            self.opponent.borrow().load(self);
        }
    }
}

/// The lines add up to the score.
fn score_lines(run: &Run) -> El {
    let for_coins = run.coins() * ENDLESS_COIN_POINTS;
    let coins = format!("Coins: {} x {ENDLESS_COIN_POINTS}", run.coins());
    let for_creatures = run.score() - run.distance() - for_coins;
    panels::tally(&[
        (Icon::Flag, "Distance", run.distance()),
        (Icon::Coin, &coins, for_coins),
        (Icon::Star, "Creatures", for_creatures),
    ])
}
