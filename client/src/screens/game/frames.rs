//! A solo game from frame to frame, and what its shortcuts do.

use std::rc::Rc;

use flagrush_shared::course::Mode;

use super::{Game, Phase, panels};
use crate::app::{App, Command, Playtest, RivalState, Screen};
use crate::draw::Scene;
use crate::platform::clock::Frame;
use crate::play;
use crate::ui::{El, el};

impl Screen for Game {
    fn view(self: Rc<Self>) -> El {
        self.get_ready();
        el("div", "slot").children(vec![self.arena.el(), self.banner.el(), self.cover.el()])
    }

    fn playtest(&self) -> Playtest {
        let phase = match self.phase.get() {
            Phase::Ready => "ready",
            Phase::Playing => "playing",
            Phase::Paused => "paused",
            Phase::Cleared => "cleared",
            Phase::Results => "results",
        };
        let rivals = self
            .pacer
            .borrow()
            .iter()
            .map(|pacer| RivalState::of(&pacer.name, pacer.run()))
            .collect();
        Playtest {
            phase,
            rivals,
            ..Playtest::of(self.format.name(), &self.arena.take().run)
        }
    }

    fn frame(self: Rc<Self>, app: &'static App, mut frame: Frame) {
        if self.phase.get() == Phase::Ready && app.input.is_active() {
            self.begin();
            // The tap that starts an endless run is no jump.
            if self.arena.take().run.mode() == Mode::Endless {
                app.input.forget_taps();
            }
        }
        match self.phase.get() {
            Phase::Playing => self.play(frame.ticks),
            Phase::Results | Phase::Cleared => self.arena.advance(frame.ticks),
            Phase::Ready | Phase::Paused => frame.fraction = 1.0,
        }
        self.draw(frame);
    }

    fn is_steering(&self) -> bool {
        matches!(self.phase.get(), Phase::Ready | Phase::Playing)
    }

    fn command(self: Rc<Self>, command: Command) -> bool {
        let is_halted = self.arena.take().is_halted();
        match (command, self.phase.get()) {
            (Command::Retry, _) => self.format.retry(&self),
            (Command::Back | Command::Pause, Phase::Paused) => self.resume(),
            (Command::Back | Command::Pause, Phase::Ready | Phase::Playing) => self.pause(),
            (Command::Away, Phase::Playing) if !is_halted => self.pause(),
            (Command::Confirm, Phase::Ready) => self.begin(),
            _ => return false,
        }
        true
    }
}

impl Game {
    fn play(self: &Rc<Self>, ticks: u32) {
        let (was_halted, splits) = (
            self.arena.take().is_halted(),
            self.arena.take().splits.len(),
        );
        self.arena.advance(ticks);
        self.age_banner(ticks);
        let take = self.arena.take();
        let (is_halted, is_ceremony_over) = (take.is_halted(), take.is_ceremony_over());
        if let Some(pacer) = &mut *self.pacer.borrow_mut() {
            pacer.keep_step(&take);
            if let Some(gap_ms) = pacer.gap_ms(&take).filter(|_| take.splits.len() > splits) {
                self.announce(vec![panels::gap(gap_ms)]);
            }
        }
        drop(take);
        if is_halted && !was_halted {
            self.format.halt(self);
        }
        self.format.follow(self);
        if is_ceremony_over {
            self.format.conclude(self);
        }
    }

    fn age_banner(&self, ticks: u32) {
        let left = self.banner_steps.get();
        if left > 0 && !self.arena.take().is_halted() {
            self.banner_steps.set(left.saturating_sub(ticks));
            if left <= ticks {
                self.banner.clear();
            }
        }
    }

    fn draw(&self, frame: Frame) {
        let pacer = self.pacer.borrow();
        let ghost = pacer.as_ref().map(|pacer| pacer.rival(frame));
        let events = self.arena.take_mut().drain_events();
        let take = self.arena.take();
        let scene = Scene {
            look: self.app.look(),
            rivals: ghost.as_slice(),
            best_x: self.best_x.get(),
            ..take.scene(frame)
        };
        // A jingle or the ending has the sound to itself once a panel is up.
        match self.phase.get() {
            Phase::Cleared | Phase::Results => self.app.draw(scene, &events),
            _ => play::present(self.app, scene, &events),
        }
        self.arena.hud.update(&take.run);
    }
}
