//! The instruments, as `static/music/voices.txt` describes them.

use super::notation::{NotationError, lines};

/// The sound that a voice starts from, before its filter and envelope.
#[derive(Clone, Copy)]
pub enum Wave {
    Saw,
    Square,
    Noise,
    /// A digit for the strength of each harmonic.
    Harmonics(&'static str),
}

/// One instrument. `static/music/README.md` explains the settings.
pub struct Voice {
    pub name: &'static str,
    pub wave: Wave,
    pub octave: i32,
    pub level: f32,
    pub attack_s: f64,
    pub decay_s: f64,
    pub sustain: f32,
    pub release_s: f64,
    pub filter_open: f32,
    pub filter_shut: f32,
    pub vibrato_cents: f32,
    pub glide_semitones: i32,
}

impl Voice {
    /// Reads a table of voices.
    pub fn parse_all(text: &'static str) -> Result<Vec<Self>, NotationError> {
        let mut voices = Vec::new();
        for line in lines(text) {
            voices.push(Self::parse(line).ok_or(NotationError::Setting(line))?);
        }
        Ok(voices)
    }

    fn parse(line: &'static str) -> Option<Self> {
        let mut words = line.split_ascii_whitespace();
        let name = words.next()?;
        let wave = match words.next()? {
            "saw" => Wave::Saw,
            "square" => Wave::Square,
            "noise" => Wave::Noise,
            digits if digits.bytes().all(|digit| digit.is_ascii_digit()) => Wave::Harmonics(digits),
            _ => return None,
        };
        let mut columns = [0; 10];
        for column in &mut columns {
            *column = words.next()?.parse().ok()?;
        }
        let [
            octave,
            level,
            attack,
            decay,
            sustain,
            release,
            open,
            shut,
            vibrato,
            glide,
        ] = columns;
        Some(Self {
            name,
            wave,
            octave,
            level: level as f32 / 100.0,
            attack_s: f64::from(attack) / 1000.0,
            decay_s: f64::from(decay) / 1000.0,
            sustain: sustain as f32 / 100.0,
            release_s: f64::from(release) / 1000.0,
            filter_open: open as f32,
            filter_shut: shut as f32,
            vibrato_cents: vibrato as f32,
            glide_semitones: glide,
        })
    }

    /// An echo on basses and drums would blur the beat.
    pub fn echoes(&self) -> bool {
        self.octave >= 0 && !matches!(self.wave, Wave::Noise)
    }
}
