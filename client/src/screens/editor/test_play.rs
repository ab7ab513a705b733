//! Playing the draft, or watching the bot play it. Nothing here reaches a board.

use std::cell::Ref;

use flagrush_shared::keys::Tape;
use flagrush_shared::run::Run;

use crate::editor::Workspace;
use crate::input::Input;
use crate::platform::clock::Frame;
use crate::play::Presenter;
use crate::ui::El;
use crate::widgets::RunView;

/// Who plays, and from where.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlayMode {
    FromStart,
    /// From near the cursor, unless the start is in view.
    InView,
    Bot,
}

pub struct TestPlay {
    input: &'static Input,
    view: RunView,
    mode: PlayMode,
    /// The run as it began.
    first: Run,
}

impl TestPlay {
    /// None if the draft has a fault, or the bot has no route.
    pub fn new(
        input: &'static Input,
        presenter: Presenter,
        workspace: &Workspace,
        mode: PlayMode,
    ) -> Option<TestPlay> {
        let review = workspace.review();
        let from_start = Run::race(review.level()?.clone());
        let (mode, first, script) = match (mode, workspace.run_in_view()) {
            (PlayMode::Bot, _) => (mode, from_start, Some(review.route()?.keys.clone())),
            (PlayMode::InView, Some(run)) => (mode, run, None),
            _ => (PlayMode::FromStart, from_start, None),
        };
        Some(TestPlay {
            input,
            view: RunView::new(input, presenter, first.clone(), script),
            mode,
            first,
        })
    }

    pub fn el(&self) -> El {
        self.view.el()
    }

    pub fn mode(&self) -> PlayMode {
        self.mode
    }

    pub fn run(&self) -> Ref<'_, Run> {
        Ref::map(self.view.recorded(), |recorded| &recorded.run)
    }

    pub fn is_over(&self) -> bool {
        self.view.recorded().is_over()
    }

    pub fn retry(&mut self) {
        self.view.restart(self.first.clone());
    }

    /// Plays a frame. Returns the author's keys if they have just finished a run from the start.
    pub fn update(&mut self, mut frame: Frame) -> Option<Tape> {
        // As in a time trial, the clock waits for the first key.
        if self.mode != PlayMode::Bot && self.run().tick() == 0 && !self.input.is_active() {
            frame.ticks = 0;
        }
        let was_over = self.run().is_over();
        self.view.frame(frame);
        // Whoever is trying out one jump wants that jump again, and not the last checkpoint.
        let has_respawned = self.run().deaths() > 0 && !self.run().racer().is_dead();
        if self.mode == PlayMode::InView && has_respawned {
            self.retry();
        }
        let has_finished = !was_over && self.run().time_ms().is_some();
        (has_finished && self.mode == PlayMode::FromStart)
            .then(|| self.view.recorded().tape.clone())
    }
}
