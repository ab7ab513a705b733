//! The controls under a replay: who it is, the scrubber, the speeds and the keys held.

use std::cell::Cell;
use std::rc::Rc;

use flagrush_shared::keys::Keys;
use flagrush_shared::run::Run;
use flagrush_shared::sim::TICKS_PER_SECOND;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};

use super::theatre::{SPEEDS, Theatre};
use super::{race_address, share};
use crate::platform::set_property;
use crate::screens::scores::{self, rows};
use crate::ui::{self, El, Label, Slot, el};

const KEY_CAPS: [(Keys, &str); 6] = [
    (Keys::LEFT, "Left"),
    (Keys::RIGHT, "Right"),
    (Keys::JUMP, "Jump"),
    (Keys::DOWN, "Down"),
    (Keys::ATTACK, "Attack"),
    (Keys::BACK, "R"),
];

pub struct Deck {
    /// Its value is in seconds, so that an arrow key or a gamepad moves it by one.
    scrubber: HtmlInputElement,
    clock: Label,
    caps: [HtmlElement; KEY_CAPS.len()],
    play: Slot,
    speeds: Slot,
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

impl Deck {
    pub fn new() -> Self {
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
            scrubber: scrubber.focused().node().unchecked_into(),
            clock: Label::new(""),
            caps: KEY_CAPS.map(|(_, cap)| el("kbd", "").text(cap).node()),
            play: Slot::default(),
            speeds: Slot::default(),
            shown: Cell::new(None),
        }
    }

    pub fn update(&self, run: &Run) {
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
}

impl Theatre {
    pub fn deck(self: &Rc<Self>) -> El {
        self.redraw_controls();
        let length = format!(" / {}", minutes(self.timeline.tape.ticks()));
        let clock = el("span", "replay-clock pixel")
            .child(self.deck.clock.el())
            .child(el("span", "muted").text(&length));
        let theatre = self.clone();
        let share = ui::button("Share", move || share::dialog(&theatre)).class("small");
        let race = race_address(&self.board, &self.id)
            .map(|address| ui::link("Race it", &address).class("small primary"));
        let back = ui::link("Back", &scores::address(&self.board)).class("small back");
        el("section", "replay").label("Replay").children(vec![
            el("div", "replay-transport").children(vec![
                self.deck.play.el(),
                self.scrubber(),
                clock,
            ]),
            self.deck.speeds.el(),
            self.credit(),
            self.key_caps(),
            el("div", "replay-actions")
                .child(back)
                .child(share)
                .maybe(race),
        ])
    }

    pub fn redraw_controls(self: &Rc<Self>) {
        let (theatre, is_paused) = (self.clone(), self.is_paused.get());
        let play = ui::button("", move || theatre.set_paused(!is_paused))
            .label("Play or pause")
            .attr("title", "Play or pause (Space)");
        self.deck.play.set(play.class(if is_paused {
            "small teal watch"
        } else {
            "small teal pause-button"
        }));
        let theatre = self.clone();
        let speeds = ui::tabs(
            &SPEEDS.map(|speed| speed.0),
            self.speed.get(),
            move |speed| theatre.set_speed(speed),
        );
        self.deck.speeds.set(
            speeds
                .class("replay-speeds")
                .label("Speed")
                .attr("title", "Speed (- and +)"),
        );
    }

    fn scrubber(self: &Rc<Self>) -> El {
        let (theatre, ticks) = (self.clone(), self.timeline.tape.ticks());
        set_property(&self.deck.scrubber, "max", &seconds(ticks).into());
        let input = El::wrap(&self.deck.scrubber).on("input", move |_| {
            theatre.seek(
                (theatre.deck.scrubber.value_as_number() * f64::from(TICKS_PER_SECOND) + 0.5)
                    as u32,
            );
        });
        let notch =
            |start: &u32| el("i", "").style("--permille", &(start * 1000 / ticks).to_string());
        el("div", "scrubber")
            .children(self.timeline.stages.iter().map(notch).collect())
            .child(input)
    }

    fn credit(&self) -> El {
        let (stored, board) = (&self.stored, &self.board);
        let figure = board.print(board.figure(stored.time_ms, stored.score));
        let who = ui::row(vec![
            rows::label(&stored.name, &stored.tag),
            el("span", "pixel gold").text(&figure),
        ]);
        let start = self.timeline.at(0);
        let is_current = |id| {
            self.app.catalog().get(id).map(|track| {
                start
                    .level()
                    .is_some_and(|level| level.version == track.level.version)
            })
        };
        let title = match (is_current(&stored.level), start.level()) {
            (Some(false), _) => format!("{} (older version)", board.title(&self.app.catalog())),
            (None, Some(level)) if !board.is_scored() && !level.name.is_empty() => {
                level.name.clone()
            }
            _ => board.title(&self.app.catalog()),
        };
        el("div", "replay-credit")
            .child(who.maybe(stored.live.then(rows::live_mark)))
            .child(el("bdi", "note").text(&title))
    }

    /// A cap for each key that the run uses.
    fn key_caps(&self) -> El {
        let used = self
            .timeline
            .tape
            .stretches()
            .fold(Keys::JUMP, |used, stretch| used | stretch.keys);
        let caps = self
            .deck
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
