//! The controls under a replay: play and pause, the scrubber, the speeds and the keys held.

use std::cell::Cell;
use std::rc::Rc;

use flagrush_shared::keys::{Keys, Tape};
use flagrush_shared::sim::TICKS_PER_SECOND;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};

use super::player::{ReplayAction, ReplayPlayer, SPEEDS};
use super::seekable_run::SeekableRun;
use crate::ui::{self, El, Label, Live, el};

const KEY_CAPS: [(Keys, &str); 6] = [
    (Keys::LEFT, "Left"),
    (Keys::RIGHT, "Right"),
    (Keys::JUMP, "Jump"),
    (Keys::DOWN, "Down"),
    (Keys::ATTACK, "Attack"),
    (Keys::BACK, "R"),
];

pub struct ReplayControls {
    on_action: Rc<dyn Fn(ReplayAction)>,
    /// Its value is in seconds, so that an arrow key or a gamepad moves it by one.
    scrubber: HtmlInputElement,
    clock: Label,
    caps: [HtmlElement; KEY_CAPS.len()],
    play_button: Live<bool>,
    speeds: Live<usize>,
    /// The tick and the keys that are showing.
    shown: Cell<Option<(u32, Keys)>>,
}

fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}

fn minutes(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl ReplayControls {
    pub fn new(on_action: Rc<dyn Fn(ReplayAction)>) -> Self {
        let scrubber = el("input", "")
            .attr("type", "range")
            .attr("step", "any")
            .attr("value", "0")
            .label("Position")
            .attr(
                "title",
                "Arrow keys move by a second; comma and full stop by a tick",
            );
        Self {
            on_action,
            scrubber: scrubber.focused().node().unchecked_into(),
            clock: Label::new(""),
            caps: KEY_CAPS.map(|(_, cap)| el("kbd", "").text(cap).node()),
            play_button: Live::default(),
            speeds: Live::default(),
            shown: Cell::new(None),
        }
    }

    /// The bar, with `credit` and `links` in their places.
    pub fn el(&self, seekable_run: &SeekableRun, credit: El, links: El) -> El {
        let length = format!(" / {}", minutes(seekable_run.tape.ticks()));
        let clock = el("span", "replay-clock pixel")
            .child(self.clock.el())
            .child(el("span", "muted").text(&length));
        let transport = el("div", "replay-transport").children(vec![
            self.play_button.el(),
            self.scrubber(seekable_run),
            clock,
        ]);
        el("section", "replay").label("Replay").children(vec![
            transport,
            self.speeds.el(),
            credit,
            self.key_caps(&seekable_run.tape),
            links,
        ])
    }

    pub fn update(&self, player: &ReplayPlayer) {
        self.play_button
            .show(player.is_paused, |&is_paused| self.play_button(is_paused));
        self.speeds.show(player.speed, |&speed| self.speeds(speed));
        let run = &player.playback.recorded.run;
        let before = self.shown.replace(Some((run.tick(), run.held())));
        if before.is_none_or(|(tick, _)| tick != run.tick()) {
            self.scrubber.set_value_as_number(seconds(run.tick()));
            self.clock.set(&minutes(run.tick()));
        }
        if before.is_none_or(|(_, held)| held != run.held()) {
            for (cap, (key, _)) in self.caps.iter().zip(KEY_CAPS) {
                cap.set_class_name(if run.held().has(key) { "held" } else { "" });
            }
        }
    }

    fn play_button(&self, is_paused: bool) -> El {
        let on_action = self.on_action.clone();
        ui::button("", move || on_action(ReplayAction::TogglePause))
            .label("Play or pause")
            .attr("title", "Play or pause (Space)")
            .class("small teal")
            .class(if is_paused { "watch" } else { "pause-button" })
    }

    fn speeds(&self, chosen: usize) -> El {
        let on_action = self.on_action.clone();
        ui::tabs(&SPEEDS.map(|(label, _)| label), chosen, move |speed| {
            on_action(ReplayAction::SetSpeed(speed))
        })
        .class("replay-speeds")
        .label("Speed")
        .attr("title", "Speed (- and +)")
    }

    fn scrubber(&self, seekable_run: &SeekableRun) -> El {
        let (on_action, input, ticks) = (
            self.on_action.clone(),
            self.scrubber.clone(),
            seekable_run.tape.ticks(),
        );
        crate::platform::set_property(&input, "max", &seconds(ticks).into());
        let seek = move |_: &_| {
            let tick = (input.value_as_number() * f64::from(TICKS_PER_SECOND) + 0.5) as u32;
            on_action(ReplayAction::Seek { tick });
        };
        let notch =
            |start: &u32| el("i", "").style("--permille", &(start * 1000 / ticks).to_string());
        el("div", "scrubber")
            .children(seekable_run.stages.iter().map(notch).collect())
            .child(El::wrap(&self.scrubber).on("input", seek))
    }

    /// A cap for each key that the run uses.
    fn key_caps(&self, tape: &Tape) -> El {
        let used = tape
            .stretches()
            .fold(Keys::JUMP, |used, stretch| used | stretch.keys);
        let caps = self
            .caps
            .iter()
            .zip(KEY_CAPS)
            .map(|(cap, (key, _))| El::wrap(cap).flag("hidden", !used.has(key)));
        el("div", "replay-keys")
            .attr("role", "img")
            .label("Keys held")
            .children(caps.collect())
    }
}
