//! A campaign: a world's levels in order, for score, on three lives.

mod story;

use std::rc::Rc;

pub use story::world_name;

use flagrush_shared::course::Mode;
use flagrush_shared::keys::Keys;

use flagrush_shared::run::{Interlude, Run, Spec};

use super::{Format, Game, Phase, headline, trial};
use crate::app::{App, Screen};
use crate::audio::Cue;
use crate::draw::pictures::Icon;

use crate::play;
use crate::screens::progress::{Progress, SavedCampaign};
use crate::screens::{dead_end, solo};
use crate::ui::{self, Label, el};

/// The part of the flagpole ceremony in which the bonus counts up.
const COUNTING_SHARE: f64 = 0.8;

struct Campaign {
    world: u8,
    /// The ids of the course's levels.
    levels: Vec<String>,
    /// The id of the world's first level. Only a campaign begun there is ranked.
    opening: String,
    bonus: Label,
}

/// Goes on with the saved campaign if that is at level `id`, and otherwise starts one there.
pub fn open(app: &'static App, id: &str, _rest: &str) -> Rc<dyn Screen> {
    let catalog = app.catalog();
    let Some(track) = catalog.get(id) else {
        return dead_end(
            app,
            "Not found",
            "There is no level or page at this address.",
        );
    };
    let Some(world) = track.world else {
        return trial::against(app, track.clone(), None);
    };
    let saved = SavedCampaign::load(app, world).filter(|saved| saved.level == id);
    let first = saved.as_ref().map_or(id, |saved| &saved.first_level);
    let format = Campaign {
        world,
        levels: catalog
            .campaign_from(first)
            .iter()
            .map(|track| track.id.clone())
            .collect(),
        opening: catalog.world(world).next().unwrap_or(track).id.clone(),
        bonus: Label::new(""),
    };
    let spec = Spec {
        mode: Mode::Campaign,
        level: first.into(),
        ..Spec::default()
    };
    let Ok(course) = spec.course(&catalog) else {
        return dead_end(app, "Not found", "There is no such campaign.");
    };
    let game = Game::new(app, first, Run::new(course), Box::new(format));
    if let Some(saved) = saved {
        *game.arena.take_mut() = saved.take;
    }
    game
}

/// Starts afresh at level `id`, asking first if that gives up a saved campaign.
pub fn ask_to_start(app: &'static App, world: u8, id: &str) {
    let id = id.to_owned();
    let start = move || {
        SavedCampaign::remove(app, world);
        app.go(&id);
    };
    let Some(saved) = SavedCampaign::load(app, world) else {
        return start();
    };
    let detail = format!(
        "This ends your campaign at {}, with {} points.",
        saved.level,
        saved.take.run.score()
    );
    ui::confirm("Start again?", &detail, "Start again", Box::new(start));
}

impl Format for Campaign {
    fn name(&self) -> &'static str {
        "campaign"
    }

    fn exit(&self) -> String {
        solo::address(Some(self.world))
    }

    fn introduce(&self, game: &Rc<Game>) {
        let run = &game.arena.take().run;
        let id = &self.levels[run.stage()];
        game.arena.hud.title.set(id);
        game.arena.hud.uncounted_bonus.set(None);
        let lives = el("p", "row")
            .text(id)
            .child(ui::icon(Icon::Heart))
            .text(&run.lives().to_string());
        let mut lines = vec![headline(run.level().map_or("", |level| &level.name)), lives];
        if run.stage() == 0 {
            lines.push(play::hints(game.app, run));
        }
        game.announce(lines);
    }

    /// Saves at once, so that a refresh during the ceremony neither loses a level nor wins a life.
    fn halt(&self, game: &Rc<Game>) {
        let (app, take) = (game.app, game.arena.take());
        game.banner.clear();
        if take.is_at_pole() {
            game.announce(vec![
                headline("Level cleared!"),
                el("p", "").text("Bonus ").child(self.bonus.el()),
            ]);
        } else if take.run.clock() == Some(0) {
            game.announce(vec![headline("Out of time")]);
        }
        if take.run.is_over() {
            SavedCampaign::remove(app, self.world);
            return game.submit();
        }
        SavedCampaign::save(app, self.world, &game.recording());
        if take.is_at_pole() {
            let next = &self.levels[take.run.stage() + 1];
            app.set_address(next);
            Progress::unlock(app, next);
        }
    }

    fn follow(&self, game: &Game) {
        let take = game.arena.take();
        if take.is_at_pole() {
            let bonus = take.run.clear_bonus();
            let counted = (f64::from(bonus) * (take.ceremony() / COUNTING_SHARE).min(1.0)) as u32;
            self.bonus.set(&counted.to_string());
            game.arena.hud.uncounted_bonus.set(Some(bonus - counted));
            if counted < bonus {
                game.app.audio.cue(Cue::Tally);
            }
        }
    }

    fn conclude(&self, game: &Rc<Game>) {
        let interlude = game.arena.take().run.interlude();
        match interlude {
            Some(Interlude::LifeLost) => proceed(game),
            Some(Interlude::Cleared) => story::show_cleared(game),
            None => self.show_end(game),
        }
    }

    fn retry(&self, game: &Rc<Game>) {
        let (is_halted, tick) = (
            game.arena.take().is_halted(),
            game.arena.take().run.stage_tick(),
        );
        if game.phase.get() == Phase::Results {
            game.app.redirect(&self.opening);
        } else if !is_halted {
            game.resume();
            // A level that has not begun needs no restart, and should cost no life.
            if tick > 0 {
                game.app.input.tap(Keys::BACK);
            }
        }
    }
}

fn proceed(game: &Rc<Game>) {
    game.arena.take_mut().proceed();
    game.app.input.forget_taps();
    game.app.cut();
    game.get_ready();
}
