//! Endless runs: on a random course, or on the course of the day.

use std::rc::Rc;

use flagrush_shared::course::{Course, endless};
use flagrush_shared::level::TILE;
use flagrush_shared::run::Run;

use super::{Format, Game, headline, panels};
use crate::app::{App, Screen};
use crate::audio::Cue;
use crate::draw::pictures::Icon;

use crate::ui::{self, el};
use crate::{platform, play, records};

struct Endless {
    is_daily: bool,
    /// The stored daily run to race. Empty for the player's best.
    run_id: String,
}

pub fn open(app: &'static App, head: &str, rest: &str) -> Rc<dyn Screen> {
    let format = Endless {
        is_daily: head == "daily",
        run_id: rest.into(),
    };
    Game::new(app, "", format.new_run(), Box::new(format))
}

impl Endless {
    fn new_run(&self) -> Run {
        Run::new(Course::Endless(if self.is_daily {
            records::today()
        } else {
            endless::random_seed(platform::random() as u32)
        }))
    }
}

impl Format for Endless {
    fn name(&self) -> &'static str {
        if self.is_daily { "daily" } else { "endless" }
    }

    fn exit(&self) -> String {
        "solo/endless".into()
    }

    fn introduce(&self, game: &Rc<Game>) {
        let best = records::best_distance(game.app, &game.course());
        game.best_x
            .set(best.map(|best| (i64::from(endless::START_COLUMN) + i64::from(best)) * TILE));
        if self.is_daily {
            game.race_stored(&self.run_id);
        }
        let title = headline(if self.is_daily {
            "Daily run"
        } else {
            "Endless"
        });
        game.announce(vec![
            title,
            el("p", "").text("Jump to start"),
            play::hints(game.app, &game.arena.take().run),
        ]);
    }

    fn halt(&self, game: &Rc<Game>) {
        game.banner.clear();
        game.submit();
    }

    fn conclude(&self, game: &Rc<Game>) {
        let run = &game.arena.take().run;
        let best = records::best(game.app, run.course()).unwrap_or(run.score());
        let is_best = run.score() >= best;
        game.app
            .audio
            .cue(if is_best { Cue::Medal } else { Cue::GameOver });
        let tally = [
            (Icon::Flag, "Distance", run.distance()),
            (Icon::Coin, "Coins", run.coins()),
            (Icon::Trophy, "Best", best),
        ];
        let other = if self.is_daily {
            ui::link("Today's board", "scores/daily")
        } else {
            ui::link("Daily run", "daily")
        };
        let buttons = vec![
            game.retry_button("Run again").class("primary").focused(),
            other,
        ];
        let facts = vec![
            panels::figure(&run.score().to_string()),
            panels::tally(&tally),
        ];
        game.show_results("Run over", facts, buttons);
    }

    fn retry(&self, game: &Rc<Game>) {
        game.restart(self.new_run());
        game.banner.clear();
        game.begin();
    }
}
