//! A run with its HUD and touch pad, played by the player or by a tape. It posts nothing.

use std::cell::{Ref, RefCell, RefMut};

use flagrush_shared::keys::Tape;
use flagrush_shared::run::Run;

use super::{Hud, Take, keys, pad};
use crate::app::App;
use crate::platform::clock::Frame;
use crate::ui::{El, el};

pub struct Arena {
    app: &'static App,
    take: RefCell<Take>,
    script: Option<Tape>,
    pub hud: Hud,
}

impl Arena {
    /// With a `script`, that tape plays and the player watches.
    pub fn new(
        app: &'static App,
        run: Run,
        script: Option<Tape>,
        on_pause: Option<Box<dyn Fn()>>,
    ) -> Self {
        app.cut();
        Self {
            app,
            take: RefCell::new(Take::new(run)),
            script,
            hud: Hud::new(on_pause),
        }
    }

    pub fn el(&self) -> El {
        let pad = self
            .script
            .is_none()
            .then(|| pad(self.app, &self.take().run));
        el("div", "slot").maybe(pad).child(self.hud.el())
    }

    pub fn take(&self) -> Ref<'_, Take> {
        self.take.borrow()
    }

    pub fn take_mut(&self) -> RefMut<'_, Take> {
        self.take.borrow_mut()
    }

    pub fn restart(&self, run: Run) {
        self.take.replace(Take::new(run));
        self.app.input.forget_taps();
        self.app.cut();
    }

    pub fn advance(&self, ticks: u32) {
        let mut take = self.take_mut();
        for _ in 0..ticks {
            let scripted = self
                .script
                .as_ref()
                .map(|script| script.at(take.run.tick()));
            let keys = scripted.unwrap_or_else(|| keys(self.app, &take.run));
            take.step(keys);
        }
    }

    /// Plays the frame's ticks, and shows the result.
    pub fn frame(&self, frame: Frame) {
        self.advance(frame.ticks);
        self.take_mut().show(self.app, frame, &[]);
        self.hud.update(&self.take().run);
    }
}
