//! Each piece by itself, at every speed that coins can give.

use std::sync::Arc;

use flagrush_shared::{
    level::{Draft, ROWS, Tile},
    run::Run,
    track::{Grade, Piece, PieceError, Placement, Role},
};

use super::{roads, slack::Mistimed};

const MARGIN_COLUMNS: usize = 4;
const MOST_SLACK: u32 = 7;

/// A race over the piece, with level ground before and after.
fn alone(piece: &'static Piece) -> (Run, [Placement; 1]) {
    let mut draft = Draft::blank(0);
    let columns = &mut draft.areas[0].columns;
    columns.extend([piece.columns[0]; MARGIN_COLUMNS]);
    columns.extend(&piece.columns);
    columns.extend([piece.columns[piece.columns.len() - 1]; MARGIN_COLUMNS]);
    if piece.role != Role::Start {
        columns[MARGIN_COLUMNS - 2][ROWS - 1 - piece.entry_height()] = Tile::Start;
    }
    columns.last_mut().unwrap()[0] = Tile::Pole;
    let level = (draft.check()).unwrap_or_else(|faults| panic!("{}: {faults:?}", piece.name));
    let placement = Placement {
        piece,
        first_column: MARGIN_COLUMNS,
        lift: 0,
    };
    (Run::race(Arc::new(level)), [placement])
}

/// The most by which every jump may be off, and the count of coins that allows no more.
fn slack(run: &Run, allowed: &dyn Fn(&Run) -> bool) -> (Option<u32>, u32) {
    let mut least = (Some(MOST_SLACK), 0);
    for coins in 0..=20 {
        let run = run.clone().with_coins(coins);
        while let Some(slack) = least.0
            && !Mistimed::gets_through(&run, i64::MAX, slack, allowed)
        {
            least = (slack.checked_sub(1), coins);
        }
    }
    least
}

#[test]
fn every_piece_forgives_what_its_grade_promises() {
    let mut faults = Vec::new();
    for piece in Piece::all() {
        let (run, placed) = alone(piece);
        let (low, coins) = slack(&run, &|run| roads::keeps_low(run, &placed));
        let line = format!(
            "{} ({:?}): {low:?} ticks with {coins} coins",
            piece.name, piece.grade
        );
        println!("{line}");
        if low < Some(piece.grade.slack_ticks()) {
            faults.push(line);
        }
    }
    assert!(faults.is_empty(), "too tight:\n{}", faults.join("\n"));
}

#[test]
fn every_high_road_is_faster_and_forgives_nearly_as_much() {
    let mut faults = Vec::new();
    for piece in Piece::all().iter().filter(|it| it.role == Role::Fork) {
        let (run, placed) = alone(piece);
        let keeps_high = |run: &Run| roads::keeps_high(run, &placed);
        let low_ms = roads::best_ms(&run, &|run| roads::keeps_low(run, &placed));
        let high_ms = roads::best_ms(&run, &keeps_high);
        let (high, coins) = slack(&run, &keeps_high);
        let line = format!(
            "{}: {high_ms:?} ms against {low_ms:?}; {high:?} ticks with {coins} coins",
            piece.name
        );
        println!("{line}");
        let is_faster = high_ms
            .zip(low_ms)
            .is_some_and(|(high, low)| high * 100 < low * 85);
        if !is_faster || high < Some((piece.grade.slack_ticks() - 1).max(2)) {
            faults.push(line);
        }
    }
    assert!(faults.is_empty(), "poor high roads:\n{}", faults.join("\n"));
}

#[test]
fn there_are_pieces_enough_for_each_grade() {
    assert!(Piece::all().len() >= 60);
    for grade in Grade::ALL {
        let count = |role| {
            let pieces = Piece::all().iter();
            pieces
                .filter(|it| (it.role, it.grade) == (role, grade))
                .count()
        };
        assert!(count(Role::Stretch) >= 12 && count(Role::Fork) >= 3 && count(Role::Finish) >= 2);
    }
}

#[test]
fn a_faulty_piece_says_what_is_wrong() {
    let header = "role: stretch\ngrade: easy\nmotif: gaps\n";
    let error = |text: &str| Piece::parse("test", text).err();
    assert_eq!(error("role: loop\n##"), Some(PieceError::Header("role")));
    for (grid, expected) in [
        ("..\r\n##\r\n", None),
        ("", Some(PieceError::Shape)),
        (".\n##", Some(PieceError::Shape)),
        ("#é#", Some(PieceError::Glyph('é'))),
        ("#.", Some(PieceError::NoFloor)),
    ] {
        assert_eq!(error(&format!("{header}{grid}")), expected);
    }
}
