use flagrush_shared::level::Theme;

use super::library::{EFFECTS, Music, VOICES};
use super::notation::NotationError;
use super::piece::{Effect, Piece, TimedNote};
use super::voice::Voice;

fn voices() -> Vec<Voice> {
    Voice::parse_all(VOICES).unwrap()
}

fn all_music() -> impl Iterator<Item = Music> {
    [Music::Title, Music::Lobby, Music::Boss, Music::Ending]
        .into_iter()
        .chain(Theme::ALL.map(Music::Theme))
}

/// Each note of a bar as its pitch, and its start and length in milliseconds.
fn bar(text: &'static str, bar: usize) -> Vec<(i32, i64, i64)> {
    let ms = |seconds: f64| (seconds * 1000.0).round() as i64;
    let notes = Piece::parse(text, &voices()).unwrap().notes(bar);
    notes
        .iter()
        .map(|note| (note.pitch, ms(note.start_s), ms(note.length_s)))
        .collect()
}

#[test]
fn every_piece_parses_and_has_two_sections_of_audible_notes_within_their_bars() {
    let voices = voices();
    for music in all_music() {
        let piece = Piece::parse(music.text(), &voices).unwrap();
        assert!(music.text().matches("\nsection").count() >= 2, "{music:?}");
        for bar in 0..48 {
            let notes = piece.notes(bar);
            let mut playing: Vec<usize> = notes.iter().map(|note| note.voice).collect();
            playing.dedup();
            assert!(playing.len() >= 4, "{music:?} is thin in bar {bar}");
            for note in notes {
                assert!(
                    note.start_s + note.length_s <= piece.bar_s + 1e-9,
                    "{music:?}: {note:?}"
                );
                let pitch = note.pitch + 12 * voices[note.voice].octave;
                assert!((24..=110).contains(&pitch), "{music:?}: {note:?}");
            }
        }
    }
}

#[test]
fn no_two_pieces_open_alike() {
    let opening = |music: Music| Piece::parse(music.text(), &voices()).unwrap().notes(0);
    let openings: Vec<Vec<TimedNote>> = all_music().map(opening).collect();
    for (index, notes) in openings.iter().enumerate() {
        assert!(!openings[..index].contains(notes));
    }
}

#[test]
fn the_effects_written_are_exactly_those_that_the_game_asks_for() {
    let effects = Effect::parse_all(EFFECTS, &voices()).unwrap();
    assert!(effects.iter().all(|effect| !effect.notes.is_empty()));
    let mut written: Vec<&str> = effects.iter().map(|effect| effect.name).collect();
    let quoted = |line: &'static str| {
        line.strip_suffix([',', ';'])?
            .strip_suffix('"')?
            .rsplit('"')
            .next()
    };
    let mut asked: Vec<&str> = include_str!("library.rs")
        .lines()
        .filter_map(quoted)
        .collect();
    written.sort_unstable();
    asked.sort_unstable();
    assert_eq!(written, asked);
}

#[test]
fn notes_take_accidentals_octaves_holds_and_the_transposition() {
    let text = "transpose 2\nsection\nchords: C\nflute: C--^c' _B,.e-";
    assert_eq!(
        bar(text, 0),
        [
            (62, 0, 750),
            (87, 750, 250),
            (60, 1000, 250),
            (78, 1500, 500)
        ]
    );
}

#[test]
fn chord_tones_follow_the_chords_that_share_a_bar() {
    let text = "meter 2 2\nbass: 13*.\nsection\nchords: Dm G7";
    let pitches: Vec<i32> = bar(text, 0).iter().map(|note| note.0).collect();
    assert_eq!(pitches, [62, 65, 67, 71, 74, 77]);
}

#[test]
fn swing_delays_every_second_step() {
    let text = "meter 1 2\nswing 20\nsection\nchords: C\nhat: xx";
    assert_eq!(bar(text, 0), [(60, 0, 300), (60, 300, 200)]);
}

#[test]
fn sections_follow_in_order_and_voices_take_turns() {
    let voices = voices();
    let text = "meter 1 1\nsection\nchords: C\nflute/bell: C\nsection\nchords: C\nreed: D";
    let piece = Piece::parse(text, &voices).unwrap();
    let names = [0, 1, 2, 3, 4].map(|bar| voices[piece.notes(bar)[0].voice].name);
    assert_eq!(names, ["flute", "reed", "bell", "reed", "flute"]);
}

#[test]
fn errors_name_their_line() {
    let cases = [
        (
            "section\nchords: C\nflute: CDEFGAB",
            NotationError::Length("flute: CDEFGAB"),
        ),
        (
            "meter 1 1\nsection\nchords: C | C | C\nflute: C | D",
            NotationError::Length("flute: C | D"),
        ),
        (
            "section\nchords: C\nkazoo: C-------",
            NotationError::Voice("kazoo: C-------"),
        ),
        (
            "section\nchords: C\nflute: H-------",
            NotationError::NoteStep("flute: H-------"),
        ),
        (
            "section\nchords: Csus",
            NotationError::Chord("chords: Csus"),
        ),
        ("tempo fast", NotationError::Setting("tempo fast")),
    ];
    for (text, error) in cases {
        assert_eq!(Piece::parse(text, &voices()).err(), Some(error));
    }
}
