//! What a campaign shows after a level, and at its end.

use std::rc::Rc;

use flagrush_shared::level::Theme;
use flagrush_shared::run::{CLEAR_POINTS, Run};

use super::{Campaign, proceed};
use crate::app::App;
use crate::audio::{Cue, Music};
use crate::draw::pictures::{self, Icon};
use crate::screens::game::{Game, Phase, panels};
use crate::screens::solo;
use crate::ui::{self, El, el};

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

pub fn world_name(world: u8) -> &'static str {
    WORLDS
        .get(usize::from(world) - 1)
        .map_or("Campaign", |world| world.0)
}

pub(super) fn show_cleared(game: &Rc<Game>) {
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

impl Campaign {
    pub(super) fn show_end(&self, game: &Rc<Game>) {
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
            .map(|track| ui::link("Next world", &track.id));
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
