//! Music and effects, written in `static/music` and synthesised with Web Audio.
//!
//! Music is scheduled a bar at a time from a timer, so an ordinary frame does no work here.

mod library;
mod notation;
mod piece;
mod player;
mod synth;
#[cfg(test)]
mod tests;
mod voice;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use flagrush_shared::run::Run;
use flagrush_shared::sim::{Event, Kind};
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Interval;
use wasm_bindgen::JsValue;

pub use library::{Cue, Music};
use player::{Player, Wish};

use crate::platform::document;

const SCHEDULE_EVERY_MS: u32 = 200;
/// The music hurries from this reading of the clock down: the last twenty seconds.
const LOW_CLOCK: u32 = 50;
/// Browsers differ in which of these they count as leave to make a sound.
const GESTURES: [&str; 3] = ["keydown", "pointerdown", "touchend"];

/// A handle to the page's one sound system.
#[derive(Clone)]
pub struct Audio(Rc<Inner>);

struct Inner {
    wish: Cell<Wish>,
    /// Made on the first tap or key, since browsers allow no sound before one.
    player: RefCell<Option<Player>>,
}

impl Default for Audio {
    fn default() -> Audio {
        Audio::new()
    }
}

impl Audio {
    /// Lasts as long as the page. It is silent until its volumes are set.
    pub fn new() -> Audio {
        let audio = Audio(Rc::new(Inner {
            wish: Cell::default(),
            player: RefCell::default(),
        }));
        for gesture in GESTURES {
            let (audio, options) = (audio.clone(), EventListenerOptions::run_in_capture_phase());
            EventListener::new_with_options(&document(), gesture, options, move |_| audio.wake())
                .forget();
        }
        let scheduler = audio.clone();
        Interval::new(SCHEDULE_EVERY_MS, move || scheduler.advance()).forget();
        audio
    }

    /// Starts or resumes sound. Taps and keys do this by themselves; a gamepad raises no event.
    pub fn wake(&self) {
        let mut player = self.0.player.borrow_mut();
        match &*player {
            Some(player) => player.resume(),
            None => *player = Player::new(self.0.wish.get()).map_err(report).ok(),
        }
    }

    pub fn set_volumes(&self, music_percent: u8, effects_percent: u8) {
        self.grant(Wish {
            music_percent,
            effects_percent,
            ..self.0.wish.get()
        });
    }

    pub fn set_muted(&self, muted: bool) {
        self.grant(Wish {
            muted,
            ..self.0.wish.get()
        });
    }

    /// A piece that is already playing plays on.
    pub fn play_music(&self, music: Music) {
        self.choose(Some(music), false);
    }

    pub fn stop_music(&self) {
        self.choose(None, false);
    }

    /// Holds the music in its place. Choosing another piece ends the pause.
    pub fn set_paused(&self, paused: bool) {
        self.grant(Wish {
            paused,
            ..self.0.wish.get()
        });
    }

    /// Suits the music to a run. Cheap enough to call on every frame.
    pub fn follow(&self, run: &Run) {
        if run.is_over() || run.interlude().is_some() {
            return self.stop_music();
        }
        let hurry = run.clock().is_some_and(|clock| clock <= LOW_CLOCK);
        let wish = self.0.wish.get();
        if hurry && !wish.hurry && wish.music.is_some() {
            self.play(library::HURRY);
        }
        let boss_awake = run.actors().iter().any(|actor| actor.kind == Kind::Boss);
        self.choose(
            Some(if boss_awake {
                Music::Boss
            } else {
                Music::Theme(run.area().theme)
            }),
            hurry,
        );
    }

    pub fn play_events(&self, events: &[Event]) {
        for event in events {
            self.play(library::effect_of(event.kind));
        }
    }

    pub fn cue(&self, cue: Cue) {
        if cue.is_jingle() {
            self.stop_music();
        }
        self.play(cue.effect());
    }

    fn choose(&self, music: Option<Music>, hurry: bool) {
        let wish = self.0.wish.get();
        self.grant(Wish {
            music,
            hurry,
            paused: wish.paused && music == wish.music,
            ..wish
        });
    }

    fn grant(&self, wish: Wish) {
        if self.0.wish.replace(wish) != wish {
            if let Some(player) = &*self.0.player.borrow() {
                player.set_volumes(wish);
            }
            self.advance();
        }
    }

    fn advance(&self) {
        if let Some(player) = &mut *self.0.player.borrow_mut() {
            player
                .advance(self.0.wish.get(), document().hidden())
                .unwrap_or_else(report);
        }
    }

    fn play(&self, effect: &str) {
        if let Some(player) = &mut *self.0.player.borrow_mut() {
            player
                .play(effect, self.0.wish.get())
                .unwrap_or_else(report);
        }
    }
}

/// The game plays on without sound.
fn report(error: JsValue) {
    web_sys::console::warn_2(&"Sound failed:".into(), &error);
}
