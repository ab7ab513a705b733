//! A campaign: a world's levels in order, for score, on three lives.

use std::rc::Rc;

use flagrush_shared::course::Mode;
use flagrush_shared::keys::Keys;
use flagrush_shared::level::Theme;
use flagrush_shared::run::{CLEAR_POINTS, Interlude, Run, Spec};

use super::{Format, Game, Phase, headline, panels, trial};
use crate::app::{App, Screen};
use crate::audio::{Cue, Music};
use crate::draw::pictures::{self, Icon};
use crate::platform::http::escape;
use crate::play;
use crate::screens::progress::{Progress, SavedCampaign};
use crate::screens::{dead_end, solo};
use crate::ui::{self, El, Label, el};

/// The name of each world, and what is told when it has been won.
const WORLDS: [(&str, &str); 3] = [
    (
        "Flagpole Country",
        "Every flag in the country flies your colours. But something is rustling in the orchard…",
    ),
    (
        "Critter Hollow",
        "The hollow is quiet again. Far off, under the moon, a tower lights its one window…",
    ),
    (
        "Castle Nightfall",
        "The master of the tower has fallen. You raise the last flag, and for the first time in a hundred years the sun comes up over the castle.",
    ),
];

/// The part of the flagpole ceremony in which the bonus counts up.
const COUNTING_SHARE: f64 = 0.8;

pub fn world_name(world: u8) -> &'static str {
    WORLDS
        .get(usize::from(world) - 1)
        .map_or("Campaign", |world| world.0)
}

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
        return dead_end("Not found", "There is no level or page at this address.");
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
        return dead_end("Not found", "There is no such campaign.");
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
            Some(Interlude::Cleared) => show_cleared(game),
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

impl Campaign {
    fn show_end(&self, game: &Rc<Game>) {
        let (app, take) = (game.app, game.arena.take());
        let mut facts = vec![panels::figure(&take.run.score().to_string())];
        if game.level != self.opening {
            facts.push(
                ui::note(&format!(
                    "Only a campaign begun at {} goes on the board.",
                    self.opening
                ))
                .class("center"),
            );
        }
        let again = game.retry_button("Play again");
        let board = ui::link("High scores", &format!("scores/world-{}", self.world));
        if !take.is_at_pole() {
            app.audio.cue(Cue::GameOver);
            return game.show_results(
                "Game over",
                facts,
                vec![again.class("primary").focused(), board],
            );
        }
        let next = app
            .catalog()
            .world(self.world + 1)
            .next()
            .map(|track| ui::link("Next world", &escape(&track.id)));
        facts.insert(0, self.epilogue(app, &take.run, next.is_none()));
        let buttons = match next {
            Some(next) => {
                app.audio.cue(Cue::Victory);
                vec![next.class("primary").focused(), again, board]
            }
            None => {
                app.audio.play_music(Music::Ending);
                vec![board.class("primary").focused(), again]
            }
        };
        game.show_results("Victory!", facts, buttons);
    }

    fn epilogue(&self, app: &App, run: &Run, is_last: bool) -> El {
        let hero = ui::picture(pictures::portrait(app.look()), "hero");
        // The night of the last world ends under the one low sun that the art has.
        let theme = if is_last {
            Theme::Dusk
        } else {
            run.area().theme
        };
        let scene = el("div", "epilogue-scene")
            .class_if(is_last, "dawn")
            .child(solo::view_of(run.area(), theme));
        let scene = scene.children(vec![ui::icon(Icon::Flag), hero, ui::icon(Icon::Trophy)]);
        let story = WORLDS
            .get(usize::from(self.world) - 1)
            .map(|world| ui::text(world.1));
        el("div", "epilogue")
            .child(scene)
            .maybe(story)
            .maybe(is_last.then(|| ui::heading("The end. Thanks for playing!")))
    }
}

fn proceed(game: &Rc<Game>) {
    game.arena.take_mut().proceed();
    game.app.input.forget_taps();
    game.app.cut();
    game.get_ready();
}

fn show_cleared(game: &Rc<Game>) {
    let run = &game.arena.take().run;
    let tally = panels::tally(&[
        (Icon::Flag, "Flagpole", CLEAR_POINTS),
        (Icon::Clock, "Time bonus", run.clear_bonus() - CLEAR_POINTS),
        (Icon::Star, "Score", run.score()),
    ]);
    let buttons = ui::row(vec![
        game.button("Next level", proceed)
            .class("primary")
            .focused(),
        game.exit_button(),
    ]);
    game.app.audio.cue(Cue::Cleared);
    game.show_panel(
        Phase::Cleared,
        ui::panel(vec![ui::heading("Level cleared!"), tally, buttons]).class("results"),
    );
}
