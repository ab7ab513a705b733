//! Playing a run on the page: the pieces that solo games, rooms, replays and the editor share.

mod arena;
mod ghost;
mod hints;
mod hud;
mod take;

pub use arena::Arena;
use flagrush_shared::course::Mode;
use flagrush_shared::keys::Keys;
use flagrush_shared::level::{Level, Style};
use flagrush_shared::run::Run;
use flagrush_shared::sim::Event;
pub use ghost::{Ghost, Pacer};
pub use hints::{caps, hints};
pub use hud::Hud;
pub use take::{Playback, Take};

use crate::app::App;
use crate::draw::{Rival, Scene};
use crate::input::Pad;
use crate::platform::clock::Frame;
use crate::ui::El;

/// What the player is pressing for the run's next tick. Call it once for each tick.
pub fn keys(app: &App, run: &Run) -> Keys {
    let keys = app.input.keys(run.racer());
    match run.mode() {
        Mode::Endless if keys.has(Keys::JUMP) => Keys::JUMP,
        Mode::Endless => Keys::NONE,
        Mode::Race | Mode::Campaign => keys,
    }
}

fn pad_layout(run: &Run) -> Pad {
    let needs_more = |level: &Level| {
        level.style == Style::Hunter || level.has_creatures || !level.links.is_empty()
    };
    match run.course().levels() {
        [] => Pad::Anywhere,
        levels if levels.iter().any(|level| needs_more(level)) => Pad::Full,
        _ => Pad::Basic,
    }
}

/// The touch pad with the buttons that this run needs. It goes first in a view.
pub fn pad(app: &'static App, run: &Run) -> El {
    app.input.pad(pad_layout(run))
}

/// Draws a scene, with the particles, sounds and music of the run that it follows.
pub fn present(app: &App, scene: Scene, events: &[Event]) {
    app.audio.follow(scene.run);
    app.audio.play_events(events);
    app.draw(scene, events);
}

impl Take {
    /// Presents the take as the player's own.
    pub fn show(&mut self, app: &App, frame: Frame, rivals: &[Rival]) {
        let events = self.drain_events();
        present(
            app,
            Scene {
                look: app.look(),
                rivals,
                ..self.scene(frame)
            },
            &events,
        );
    }
}
