//! Keeps the synthesiser supplied with the chosen piece, a bar at a time, and starts effects.

use wasm_bindgen::JsValue;
use web_sys::AudioContextState;

use super::library::{EFFECTS, Music, VOICES};
use super::notation::Mistake;
use super::piece::{Effect, Piece};
use super::synth::{Bus, Synth};
use super::voice::Voice;

/// A bar is scheduled once it is this near, which rides out a stalled page.
const LOOKAHEAD_S: f64 = 0.6;
/// Time for the audio thread to receive the first notes of a piece.
const LEAD_IN_S: f64 = 0.06;
/// Bars last this much of their time while the clock is low.
const HURRY_STRETCH: f64 = 0.78;
const ECHO_BEATS: f64 = 0.75;
/// Copies of an effect closer than this would only add up to a louder one.
const REPEAT_GAP_S: f64 = 0.055;
/// Keeps the music behind the effects when both are turned up alike.
const MUSIC_GAIN: f32 = 0.8;

/// What the game wants to hear. It is kept from the start, before the browser allows any sound.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Wish {
    pub music: Option<Music>,
    pub paused: bool,
    pub hurry: bool,
    pub muted: bool,
    pub music_percent: u8,
    pub effects_percent: u8,
}

impl Wish {
    fn volume(self, percent: u8) -> f32 {
        let fraction = if self.muted {
            0.0
        } else {
            f32::from(percent.min(100)) / 100.0
        };
        // Loudness is heard on a curve.
        fraction * fraction.sqrt()
    }
}

struct Deck {
    music: Music,
    piece: Piece,
    /// Absent while the piece is held.
    bus: Option<Bus>,
    next_bar: usize,
    next_bar_s: f64,
}

impl Deck {
    /// Falls silent, ready to go on from the start of the bar that was playing.
    fn hold(&mut self, now_s: f64) {
        if let Some(bus) = self.bus.take() {
            bus.fade_out(now_s);
            let bars_ahead = ((self.next_bar_s - now_s) / self.piece.bar_s).ceil();
            self.next_bar = self.next_bar.saturating_sub(bars_ahead as usize);
        }
    }
}

pub struct Player {
    synth: Synth,
    /// Each effect, and when it may next start.
    effects: Vec<(Effect, f64)>,
    deck: Option<Deck>,
}

impl From<Mistake> for JsValue {
    fn from(mistake: Mistake) -> Self {
        Self::from_str(mistake.line())
    }
}

impl Player {
    pub fn new(wish: Wish) -> Result<Self, JsValue> {
        let voices = Voice::parse_all(VOICES)?;
        let effects = Effect::parse_all(EFFECTS, &voices)?;
        let player = Self {
            effects: effects.into_iter().map(|effect| (effect, 0.0)).collect(),
            synth: Synth::new(voices)?,
            deck: None,
        };
        player.set_volumes(wish);
        Ok(player)
    }

    fn is_running(&self) -> bool {
        self.synth.context.state() == AudioContextState::Running
    }

    /// Asks the browser to let sound through. It agrees during a tap or a key press.
    pub fn resume(&self) {
        if !self.is_running() {
            // After a refusal, the next tap asks again.
            let _ = self.synth.context.resume();
        }
    }

    pub fn set_volumes(&self, wish: Wish) {
        let now_s = self.synth.context.current_time();
        self.synth
            .music
            .set_volume(wish.volume(wish.music_percent) * MUSIC_GAIN, now_s);
        self.synth
            .effects
            .set_volume(wish.volume(wish.effects_percent), now_s);
    }

    /// Changes, holds or continues the music to suit `wish`.
    pub fn advance(&mut self, wish: Wish, hidden: bool) -> Result<(), JsValue> {
        let now_s = self.synth.context.current_time();
        let audible = self.is_running() && wish.volume(wish.music_percent) > 0.0 && !hidden;
        if let Some(mut deck) = self.deck.take_if(|deck| Some(deck.music) != wish.music) {
            deck.hold(now_s);
        }
        let deck = match (&mut self.deck, wish.music) {
            (Some(deck), _) => deck,
            (empty, Some(music)) => {
                let piece = Piece::parse(music.text(), &self.synth.voices)?;
                empty.insert(Deck {
                    music,
                    piece,
                    bus: None,
                    next_bar: 0,
                    next_bar_s: 0.0,
                })
            }
            (None, None) => return Ok(()),
        };
        if wish.paused || !audible {
            deck.hold(now_s);
            return Ok(());
        }
        let bus = match &mut deck.bus {
            Some(bus) => bus,
            empty => {
                deck.next_bar_s = 0.0;
                empty.insert(self.synth.music_bus(deck.piece.beat_s * ECHO_BEATS)?)
            }
        };
        if deck.next_bar_s <= now_s {
            deck.next_bar_s = now_s + LEAD_IN_S;
        }
        if deck.next_bar_s < now_s + LOOKAHEAD_S {
            let stretch = if wish.hurry { HURRY_STRETCH } else { 1.0 };
            for note in deck.piece.notes(deck.next_bar) {
                self.synth.play(&note, deck.next_bar_s, stretch, bus)?;
            }
            deck.next_bar += 1;
            deck.next_bar_s += deck.piece.bar_s * stretch;
        }
        Ok(())
    }

    /// Starts the effect of that name in `static/music/effects.txt`.
    pub fn play(&mut self, name: &str, wish: Wish) -> Result<(), JsValue> {
        // Effects sent to a suspended context would all sound at once when it resumes.
        if wish.volume(wish.effects_percent) == 0.0 || !self.is_running() {
            return Ok(());
        }
        let now_s = self.synth.context.current_time();
        for (effect, free_s) in &mut self.effects {
            if effect.name == name && *free_s <= now_s {
                *free_s = now_s + REPEAT_GAP_S;
                for note in &effect.notes {
                    self.synth
                        .play(note, now_s + 0.005, 1.0, &self.synth.effects.bus)?;
                }
            }
        }
        Ok(())
    }
}
