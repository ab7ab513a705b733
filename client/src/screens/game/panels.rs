//! The panels that stop a solo game, and their parts.

use std::rc::Rc;

use flagrush_shared::course::Mode;

use super::{Game, Phase};
use crate::draw::pictures::Icon;
use crate::play;
use crate::screens::settings;
use crate::ui::{self, El, el};

pub fn gap(gap_ms: i32) -> El {
    el("span", if gap_ms > 0 { "bad" } else { "good" }).text(&ui::gap(gap_ms))
}

/// The one figure that a panel is about.
pub fn figure(text: &str) -> El {
    el("p", "figure").text(text)
}

pub fn tally(lines: &[(Icon, &str, u32)]) -> El {
    let line = |&(icon, label, value): &(Icon, &str, u32)| {
        el("div", "")
            .child(ui::icon(icon))
            .child(el("dt", "").text(label))
            .child(el("dd", "").text(&value.to_string()))
    };
    el("dl", "tally").children(lines.iter().map(line).collect())
}

impl Game {
    pub(super) fn show_panel(&self, phase: Phase, panel: El) {
        self.enter(phase);
        self.banner.clear();
        self.cover.set(el("div", "cover dim").child(panel));
    }

    pub(super) fn button(self: &Rc<Self>, label: &str, action: fn(&Rc<Self>)) -> El {
        let game = self.clone();
        ui::button(label, move || action(&game))
    }

    pub(super) fn retry_button(self: &Rc<Self>, label: &str) -> El {
        self.button(label, |game| game.format.retry(game)).child(
            el("kbd", "for-keyboard")
                .attr("aria-hidden", "true")
                .text("R"),
        )
    }

    pub(super) fn exit_button(&self) -> El {
        ui::link("Menu", &self.format.exit()).class("back")
    }

    /// A heading, the facts of the run, what the records made of it, and the ways on.
    pub(super) fn show_results(&self, title: &str, facts: Vec<El>, buttons: Vec<El>) {
        let receipt = self.receipt.take().map(|receipt| receipt.el(self.app));
        let panel = ui::panel(vec![ui::heading(title)])
            .class("results")
            .children(facts)
            .maybe(receipt);
        self.show_panel(
            Phase::Results,
            panel.child(ui::row(buttons).child(self.exit_button())),
        );
    }

    pub(super) fn pause_panel(self: &Rc<Self>) -> El {
        let take = self.arena.take();
        let retry = if take.run.mode() == Mode::Campaign {
            "Restart for a life"
        } else {
            "Retry"
        };
        let buttons = vec![
            self.button("Resume", Self::resume)
                .class("primary")
                .focused(),
            self.retry_button(retry),
        ];
        let more = ui::row(Vec::new())
            .maybe(settings::full_screen_button())
            .child(self.exit_button());
        ui::panel(vec![
            ui::heading("Paused"),
            ui::row(buttons),
            settings::sound(self.app),
            more,
            play::hints(self.app, &take.run),
        ])
    }
}
