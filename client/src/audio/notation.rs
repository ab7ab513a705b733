//! The steps and chords that pieces and effects are written in; see `static/music/README.md`.

/// MIDI's number for middle C.
const MIDDLE_C: i32 = 60;

/// What is wrong with a line of notation, and the line.
#[derive(Debug, PartialEq)]
pub enum NotationError {
    Setting(&'static str),
    Voice(&'static str),
    NoteStep(&'static str),
    Chord(&'static str),
    /// A bar has the wrong number of steps, or a part does not fit its section evenly.
    Length(&'static str),
}

impl NotationError {
    pub fn line(&self) -> &'static str {
        let (Self::Setting(line)
        | Self::Voice(line)
        | Self::NoteStep(line)
        | Self::Chord(line)
        | Self::Length(line)) = self;
        line
    }
}

/// The lines of a file that are neither blank nor comments.
pub fn lines(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.split('\n')
        .map(str::trim_ascii)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// What a part does on one step.
#[derive(Clone, Copy, PartialEq)]
pub enum NoteStep {
    Rest,
    Hold,
    Drum,
    Pitch(i32),
    /// A chord's root, third or fifth (0 to 2), moved by some semitones.
    ChordTone(usize, i32),
    Chord,
}

/// Semitones above C of a note's letter.
fn semitones(letter: u8) -> Option<i32> {
    let index = letter.to_ascii_uppercase().wrapping_sub(b'A');
    [9, 11, 0, 2, 4, 5, 7].get(usize::from(index)).copied()
}

/// Reads the steps of one bar.
pub fn steps(bar: &str) -> Option<Vec<NoteStep>> {
    let mut steps = Vec::new();
    let mut accidental = 0;
    for symbol in bar.bytes() {
        let step = match symbol {
            b' ' => continue,
            b'^' | b'_' => {
                accidental = if symbol == b'^' { 1 } else { -1 };
                continue;
            }
            b'\'' | b',' => {
                let (NoteStep::Pitch(pitch) | NoteStep::ChordTone(_, pitch)) = steps.last_mut()?
                else {
                    return None;
                };
                *pitch += if symbol == b',' { -12 } else { 12 };
                continue;
            }
            b'.' => NoteStep::Rest,
            b'-' => NoteStep::Hold,
            b'x' => NoteStep::Drum,
            b'*' => NoteStep::Chord,
            b'1' | b'3' | b'5' => NoteStep::ChordTone(usize::from(symbol - b'1') / 2, 0),
            b'8' => NoteStep::ChordTone(0, 12),
            letter => {
                let octave = if letter.is_ascii_lowercase() { 12 } else { 0 };
                NoteStep::Pitch(MIDDLE_C + octave + semitones(letter)? + accidental)
            }
        };
        steps.push(step);
        accidental = 0;
    }
    Some(steps)
}

/// A chord symbol such as `F#m7`.
#[derive(Clone, Copy)]
pub struct Chord {
    root: i32,
    intervals: &'static [i32],
}

impl Chord {
    pub const C: Self = Self {
        root: 0,
        intervals: &[0, 4, 7],
    };

    pub fn parse(symbol: &str) -> Option<Self> {
        let (letter, accidental, quality) = match symbol.as_bytes() {
            [letter, b'#', quality @ ..] => (letter, 1, quality),
            [letter, b'b', quality @ ..] => (letter, -1, quality),
            [letter, quality @ ..] => (letter, 0, quality),
            [] => return None,
        };
        let intervals: &[i32] = match quality {
            b"" => &[0, 4, 7],
            b"m" => &[0, 3, 7],
            b"7" => &[0, 4, 7, 10],
            b"m7" => &[0, 3, 7, 10],
            b"M7" => &[0, 4, 7, 11],
            _ => return None,
        };
        Some(Self {
            root: semitones(*letter)? + accidental,
            intervals,
        })
    }

    /// Calls `sound` with each pitch that `step` plays over this chord.
    pub fn voice(self, step: NoteStep, transpose: i32, sound: &mut dyn FnMut(i32)) {
        // Folding into one octave keeps a part in its register, and moves chords by small steps.
        let fold = |pitch: i32, lowest: i32| lowest + (pitch + transpose - lowest).rem_euclid(12);
        match step {
            NoteStep::Rest | NoteStep::Hold => {}
            NoteStep::Drum => sound(MIDDLE_C),
            NoteStep::Pitch(pitch) => sound(pitch + transpose),
            NoteStep::ChordTone(tone, shift) => {
                sound(fold(self.root, MIDDLE_C - 2) + self.intervals[tone] + shift);
            }
            NoteStep::Chord => {
                for interval in self.intervals {
                    sound(fold(self.root + interval, MIDDLE_C + 6));
                }
            }
        }
    }
}

/// How many steps the note at the head of `steps` lasts.
pub fn held(steps: &[NoteStep]) -> usize {
    1 + steps[1..]
        .iter()
        .take_while(|step| **step == NoteStep::Hold)
        .count()
}
