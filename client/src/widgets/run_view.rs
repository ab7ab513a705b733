//! A run with its HUD and touch pad, played by the player or by a tape. It posts nothing.

use std::cell::{Ref, RefCell};

use flagrush_shared::keys::Tape;
use flagrush_shared::run::Run;

use super::hud::{Hud, PowerTip, touch_pad};
use crate::input::Input;
use crate::platform::clock::Frame;
use crate::play::{Presenter, RecordedRun};
use crate::ui::{El, el};

pub struct RunView {
    input: &'static Input,
    presenter: Presenter,
    recorded: RefCell<RecordedRun>,
    script: Option<Tape>,
    hud: Hud,
    power_tip: PowerTip,
}

impl RunView {
    /// With a `script`, that tape plays and the player watches.
    pub fn new(
        input: &'static Input,
        presenter: Presenter,
        run: Run,
        script: Option<Tape>,
    ) -> Self {
        presenter.display.cut();
        Self {
            input,
            presenter,
            recorded: RefCell::new(RecordedRun::new(run)),
            script,
            hud: Hud::new(),
            power_tip: PowerTip::new(input),
        }
    }

    pub fn el(&self) -> El {
        let is_steered = self.script.is_none();
        el("div", "slot")
            .maybe(is_steered.then(|| touch_pad(self.input, &self.recorded().run)))
            .child(self.hud.el())
            .maybe(is_steered.then(|| self.power_tip.el()))
    }

    pub fn recorded(&self) -> Ref<'_, RecordedRun> {
        self.recorded.borrow()
    }

    pub fn restart(&self, run: Run) {
        self.recorded.replace(RecordedRun::new(run));
        self.input.forget_taps();
        self.presenter.display.cut();
    }

    /// Plays the frame's ticks, and shows the result.
    pub fn frame(&self, frame: Frame) {
        let mut recorded = self.recorded.borrow_mut();
        for _ in 0..frame.ticks {
            let (tick, script) = (recorded.run.tick(), self.script.as_ref());
            if let Some(script) = script {
                recorded.step(script.at(tick));
            } else {
                let keys = self.input.keys(&recorded.run);
                recorded.play(keys);
            }
        }
        let events = recorded.drain_events();
        let scene = self.presenter.own_scene(&recorded, frame);
        self.presenter.present(scene, &events);
        self.hud.update(&recorded.run);
        self.power_tip.update(&recorded.run);
    }
}
