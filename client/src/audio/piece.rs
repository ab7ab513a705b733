//! Pieces of music and effects, read from their text into timed notes.

use super::notation::{Chord, NotationError, NoteStep, held, lines, steps};
use super::voice::Voice;

/// A note, timed from the start of its bar or effect.
#[derive(Debug, PartialEq)]
pub struct TimedNote {
    /// An index into the voices.
    pub voice: usize,
    pub pitch: i32,
    pub start_s: f64,
    pub length_s: f64,
}

struct VoicePart {
    /// The voices that take turns, one each time round.
    voices: Vec<usize>,
    bars: Vec<Vec<NoteStep>>,
    /// The bars of the piece in which it plays.
    first_bar: usize,
    end_bar: usize,
}

/// A piece that loops.
pub struct Piece {
    pub beat_s: f64,
    pub bar_s: f64,
    steps_per_bar: usize,
    swing: f64,
    transpose: i32,
    /// The chords of each bar.
    chords: Vec<Vec<Chord>>,
    parts: Vec<VoicePart>,
}

impl Piece {
    pub fn parse(text: &'static str, voices: &[Voice]) -> Result<Self, NotationError> {
        let (mut tempo, mut beats, mut steps_per_beat, mut swing, mut transpose) =
            (120, 4, 2, 0, 0);
        let mut chords = Vec::new();
        let mut parts = Vec::new();
        let mut section_start = None;
        for line in lines(text) {
            match line.split_once(':') {
                Some(("chords", bars)) => {
                    for bar in bars.split('|') {
                        chords.push(parse_chords(bar).ok_or(NotationError::Chord(line))?);
                    }
                }
                Some(_) => {
                    let mut part = VoicePart::parse(line, voices)?;
                    if let Some(start) = section_start {
                        (part.first_bar, part.end_bar) = (start, chords.len());
                    }
                    if !part.fits((beats * steps_per_beat) as usize) {
                        return Err(NotationError::Length(line));
                    }
                    parts.push(part);
                }
                None => {
                    let mut words = line.split_ascii_whitespace();
                    let name = words.next();
                    let mut number = || {
                        let number = words.next().and_then(|word| word.parse::<i32>().ok());
                        number.ok_or(NotationError::Setting(line))
                    };
                    match name {
                        Some("section") => section_start = Some(chords.len()),
                        Some("tempo") => tempo = number()?,
                        Some("meter") => (beats, steps_per_beat) = (number()?, number()?),
                        Some("swing") => swing = number()?,
                        Some("transpose") => transpose = number()?,
                        _ => return Err(NotationError::Setting(line)),
                    }
                }
            }
        }
        if chords.is_empty() {
            return Err(NotationError::Chord(text));
        }
        let beat_s = 60.0 / f64::from(tempo);
        Ok(Self {
            beat_s,
            bar_s: beat_s * f64::from(beats),
            steps_per_bar: (beats * steps_per_beat) as usize,
            swing: f64::from(swing) / 100.0,
            transpose,
            chords,
            parts,
        })
    }

    /// The notes of a bar, counted on from the start however often the piece has looped.
    pub fn notes(&self, bar: usize) -> Vec<TimedNote> {
        let (round, bar) = (bar / self.chords.len(), bar % self.chords.len());
        let mut notes = Vec::new();
        for part in &self.parts {
            if (part.first_bar..part.end_bar).contains(&bar) {
                let steps = &part.bars[(bar - part.first_bar) % part.bars.len()];
                let timing = StepTiming {
                    step_s: self.bar_s / steps.len() as f64,
                    swing: if steps.len() == self.steps_per_bar {
                        self.swing
                    } else {
                        0.0
                    },
                };
                let voice = part.voices[round % part.voices.len()];
                timing.schedule(steps, &self.chords[bar], self.transpose, voice, &mut notes);
            }
        }
        notes
    }
}

impl VoicePart {
    fn parse(line: &'static str, voices: &[Voice]) -> Result<Self, NotationError> {
        let (names, bars) = line.split_once(':').ok_or(NotationError::Voice(line))?;
        let mut part = Self {
            voices: Vec::new(),
            bars: Vec::new(),
            first_bar: 0,
            end_bar: usize::MAX,
        };
        for name in names.split('/') {
            let voice = voices
                .iter()
                .position(|voice| voice.name == name.trim_ascii());
            part.voices.push(voice.ok_or(NotationError::Voice(line))?);
        }
        for bar in bars.split('|') {
            part.bars
                .push(steps(bar).ok_or(NotationError::NoteStep(line))?);
        }
        Ok(part)
    }

    fn fits(&self, steps_per_bar: usize) -> bool {
        let adds_up =
            |bar: &Vec<NoteStep>| bar.len() == steps_per_bar || bar.len() == 2 * steps_per_bar;
        let repeats_evenly = self.end_bar == usize::MAX
            || (self.end_bar - self.first_bar).is_multiple_of(self.bars.len());
        repeats_evenly && self.bars.iter().all(adds_up)
    }
}

fn parse_chords(bar: &str) -> Option<Vec<Chord>> {
    let mut chords = Vec::new();
    for symbol in bar.split_ascii_whitespace() {
        chords.push(Chord::parse(symbol)?);
    }
    (!chords.is_empty()).then_some(chords)
}

struct StepTiming {
    step_s: f64,
    swing: f64,
}

impl StepTiming {
    fn schedule(
        &self,
        steps: &[NoteStep],
        chords: &[Chord],
        transpose: i32,
        voice: usize,
        notes: &mut Vec<TimedNote>,
    ) {
        let time_s = |step: usize| (step as f64 + (step % 2) as f64 * self.swing) * self.step_s;
        for (index, step) in steps.iter().enumerate() {
            let start_s = time_s(index);
            let length_s = time_s(index + held(&steps[index..])) - start_s;
            chords[index * chords.len() / steps.len()].voice(*step, transpose, &mut |pitch| {
                notes.push(TimedNote {
                    voice,
                    pitch,
                    start_s,
                    length_s,
                });
            });
        }
    }
}

/// A short sound that plays once.
pub struct Effect {
    pub name: &'static str,
    pub notes: Vec<TimedNote>,
}

impl Effect {
    /// Reads a table of effects.
    pub fn parse_all(text: &'static str, voices: &[Voice]) -> Result<Vec<Self>, NotationError> {
        let mut effects = Vec::new();
        for line in lines(text) {
            let (name, rest) = line.split_once(' ').ok_or(NotationError::Setting(line))?;
            let (step_ms, parts) = rest.split_once(' ').ok_or(NotationError::Setting(line))?;
            let step_ms: i32 = step_ms.parse().map_err(|_| NotationError::Setting(line))?;
            let timing = StepTiming {
                step_s: f64::from(step_ms) / 1000.0,
                swing: 0.0,
            };
            let mut notes = Vec::new();
            for part in parts.split(';') {
                let part = VoicePart::parse(part, voices)?;
                timing.schedule(&part.bars[0], &[Chord::C], 0, part.voices[0], &mut notes);
            }
            effects.push(Self { name, notes });
        }
        Ok(effects)
    }
}
