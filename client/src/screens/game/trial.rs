//! Time trial: one level against the clock and a ghost, with no lives.

use std::rc::Rc;

use flagrush_shared::run::Run;

use super::{Format, Game, headline, panels};
use crate::app::{self, App, Screen, Track};
use crate::audio::Cue;
use crate::platform::http::{Failure, escape};
use crate::play::{self, Ghost};
use crate::records;
use crate::screens::{dead_end, solo};
use crate::ui::{self, el};

struct Trial {
    track: Track,
    ghost: Option<Ghost>,
    /// Without a `ghost`, the stored run to race. Empty for the player's best.
    run_id: String,
}

/// `rest` is a level's id, and perhaps a slash and the id of a stored run.
pub fn open(app: &'static App, _head: &str, rest: &str) -> Rc<dyn Screen> {
    let (id, run_id) = rest.split_once('/').unwrap_or((rest, ""));
    let run_id = run_id.to_owned();
    let start = move |track| {
        Trial {
            track,
            ghost: None,
            run_id,
        }
        .start(app)
    };
    let known = app.catalog().get(id).cloned();
    if let Some(track) = known {
        return start(track);
    }
    let address = app.address();
    let show = move |found: Result<Track, Failure>| {
        if app.address() == address {
            app.show(found.map_or_else(
                |failure| dead_end(app, "Time trial", failure.message()),
                start,
            ));
        }
    };
    app.find_track(id, Box::new(show));
    app::still(
        "loading",
        ui::page("Time trial", "", vec![ui::text("Loading the level…")]),
    )
}

/// A time trial against `ghost`, or else the player's best.
pub fn against(app: &'static App, track: Track, ghost: Option<Ghost>) -> Rc<dyn Screen> {
    Trial {
        track,
        ghost,
        run_id: String::new(),
    }
    .start(app)
}

impl Trial {
    fn start(self, app: &'static App) -> Rc<dyn Screen> {
        Game::new(
            app,
            &self.track.id.clone(),
            Run::race(self.track.level.clone()),
            Box::new(self),
        )
    }
}

impl Format for Trial {
    fn name(&self) -> &'static str {
        "trial"
    }

    fn exit(&self) -> String {
        solo::address(self.track.world)
    }

    fn introduce(&self, game: &Rc<Game>) {
        match &self.ghost {
            Some(ghost) => game.race(ghost),
            None => game.race_stored(&self.run_id),
        }
        let mut lines = vec![
            headline(&self.track.level.name),
            el("p", "").text("The clock starts when you move"),
        ];
        if records::best(game.app, &game.course()).is_none() {
            lines.push(play::hints(game.app, &game.arena.take().run));
        }
        game.announce(lines);
    }

    fn halt(&self, game: &Rc<Game>) {
        let time_ms = game.arena.take().run.time_ms();
        if let Some(time_ms) = time_ms {
            game.announce(vec![headline(&ui::time(time_ms))]);
            game.submit();
        }
    }

    fn conclude(&self, game: &Rc<Game>) {
        let retry = game.retry_button("Retry").class("primary").focused();
        let take = game.arena.take();
        let Some(time_ms) = take.run.time_ms() else {
            game.app.audio.cue(Cue::GameOver);
            return game.show_results("Out of time", Vec::new(), vec![retry]);
        };
        // The receipt has the gap to the player's own best.
        let is_own_ghost = self.ghost.is_none() && self.run_id.is_empty();
        let against = game
            .pacer
            .borrow()
            .as_ref()
            .filter(|_| !is_own_ghost)
            .and_then(|pacer| {
                Some(
                    el("p", "center")
                        .child(panels::gap(pacer.gap_ms(&take)?))
                        .text(" against ")
                        .child(ui::name(&pacer.name)),
                )
            });
        let held = records::medal(game.app, &self.track)
            .map(|medal| ui::text(&format!("{} medal", medal.name())));
        let medal = ui::row(Vec::new())
            .class("center")
            .maybe(records::medal_badge(game.app, &self.track))
            .maybe(held);
        let facts = el("div", "slot")
            .maybe(against)
            .child(medal.maybe(records::next_medal_line(game.app, &self.track)));
        let mut buttons = vec![retry];
        let tracks = game.app.tracks();
        let next = tracks
            .iter()
            .skip_while(|track| track.id != self.track.id)
            .nth(1);
        buttons.extend(
            next.map(|next| ui::link("Next level", &format!("trial/{}", escape(&next.id)))),
        );
        buttons.push(ui::link(
            "High scores",
            &format!("scores/{}", escape(&self.track.id)),
        ));
        game.app.audio.cue(Cue::Cleared);
        game.show_results(
            "Results",
            vec![panels::figure(&ui::time(time_ms)), facts],
            buttons,
        );
    }

    fn retry(&self, game: &Rc<Game>) {
        game.restart(Run::race(self.track.level.clone()));
        game.banner.clear();
    }
}
