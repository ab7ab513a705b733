//! What the three solo screens have in common: the frame, the shortcuts and the pause menu.

use std::rc::Rc;

use super::panels;
use super::solo_game::SoloGame;
use super::state::{GameEvent, GamePhase};
use crate::audio::Cue;
use crate::navigation::{Command, Playtest, Screen};
use crate::platform::clock::Frame;
use crate::ui::{self, El, el};
use crate::widgets;

/// The screen of one solo mode. Whatever implements this is a [`Screen`].
pub trait GameScreen: Sized + 'static {
    /// The pause menu's name for [`retry`](Self::retry).
    const RETRY_LABEL: &'static str = "Retry";

    fn game(&self) -> &SoloGame;
    fn name(&self) -> &'static str;
    /// Where the Menu button leads.
    fn exit_address(&self) -> String;
    /// A level or a run is about to start: shows its title.
    fn on_ready(self: &Rc<Self>);
    /// The run has just reached a flagpole or been stopped by a death.
    fn on_halted(self: &Rc<Self>);
    /// The flagpole slide or the fall that followed is over.
    fn on_outro_over(self: &Rc<Self>);
    fn on_frame(self: &Rc<Self>) {}
    fn retry(self: &Rc<Self>);

    fn pause(self: &Rc<Self>) {
        let game = self.game();
        if !game.phase().is_steering() {
            return;
        }
        let resume = self.button("Resume", Self::resume);
        let panel = ui::panel(vec![
            ui::heading("Paused"),
            ui::row(vec![
                resume.class("primary").focused(),
                self.retry_button(Self::RETRY_LABEL),
            ]),
            widgets::sound_controls(game.services.preferences, game.services.presenter.audio),
            ui::row(Vec::new())
                .maybe(widgets::full_screen_button())
                .child(self.exit_button()),
            game.control_hints(),
        ]);
        game.cue(Cue::Pause);
        game.show_panel(GamePhase::Paused, panel);
    }

    fn resume(self: &Rc<Self>) {
        let has_begun = self.game().run().stage_tick() > 0;
        if has_begun {
            self.game().enter(GamePhase::Playing);
        } else {
            self.game().enter(GamePhase::Ready);
            self.on_ready();
        }
    }

    fn button(self: &Rc<Self>, label: &str, action: fn(&Rc<Self>)) -> El {
        let screen = self.clone();
        ui::button(label, move || action(&screen))
    }

    fn retry_button(self: &Rc<Self>, label: &str) -> El {
        let shortcut = el("kbd", "for-keyboard").attr("aria-hidden", "true");
        self.button(label, Self::retry).child(shortcut.text("R"))
    }

    fn exit_button(&self) -> El {
        ui::link("Menu", &self.exit_address()).class("back")
    }

    /// The facts of the run, what the records made of it, and the buttons.
    fn show_results(&self, title: &str, facts: Vec<El>, mut buttons: Vec<El>) {
        buttons.push(self.exit_button());
        let panel = panels::results(title, facts, self.game().receipt_view(), buttons);
        self.game().show_panel(GamePhase::Results, panel);
    }
}

impl<T: GameScreen> Screen for T {
    fn view(self: Rc<Self>) -> El {
        self.on_ready();
        let screen = self.clone();
        self.game().el(Box::new(move || screen.pause()))
    }

    fn playtest(&self) -> Playtest {
        self.game().playtest(self.name())
    }

    fn has_backdrop(&self) -> bool {
        false
    }

    fn update(self: Rc<Self>, frame: Frame) {
        let game = self.game();
        self.on_frame();
        for event in game.advance(frame.ticks) {
            match event {
                GameEvent::BannerExpired => game.clear_banner(),
                GameEvent::Split { gap_ms } => game.show_banner(vec![panels::gap(gap_ms)]),
                GameEvent::Halted => self.on_halted(),
                GameEvent::OutroOver => self.on_outro_over(),
            }
        }
        let events = game.state_mut().recorded.drain_events();
        game.draw(frame, &events);
    }

    fn is_steering(&self) -> bool {
        self.game().phase().is_steering()
    }

    fn command(self: Rc<Self>, command: Command) -> bool {
        let is_halted = self.game().recorded().is_halted();
        match (command, self.game().phase()) {
            (Command::Retry, _) => self.retry(),
            (Command::Back | Command::Pause, GamePhase::Paused) => self.resume(),
            (Command::Back | Command::Pause, phase) if phase.is_steering() => self.pause(),
            (Command::Away, GamePhase::Playing) if !is_halted => self.pause(),
            (Command::Confirm, GamePhase::Ready) => self.game().begin(),
            _ => return false,
        }
        true
    }
}
