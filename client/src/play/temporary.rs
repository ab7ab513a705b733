// TEMPORARY: the old interface, until rooms, replays and the editor have moved.
#![allow(dead_code, unused_imports)]

use std::cell::Ref;

use flagrush_shared::keys::{Keys, Tape};
use flagrush_shared::run::Run;
use flagrush_shared::sim::Event;

use super::{Presenter, RecordedRun};
use crate::app::App;
use crate::draw::Scene;
use crate::ui::El;
pub use crate::widgets::hud::{Hud, key_caps as caps};
use crate::widgets::{RunView, hud};

fn presenter(app: &App) -> Presenter {
    Presenter {
        audio: app.audio,
        display: app.display,
        profile: app.profile,
    }
}
pub fn keys(app: &App, run: &Run) -> Keys {
    app.input.keys(run)
}
pub fn pad(app: &App, run: &Run) -> El {
    hud::touch_pad(app.input, run)
}
pub fn hints(app: &App, run: &Run) -> El {
    hud::control_hints(app.input, run)
}
pub fn present(app: &App, scene: Scene, events: &[Event]) {
    presenter(app).present(scene, events)
}
