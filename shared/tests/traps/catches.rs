//! Which piece gets the blame.

use std::sync::Arc;

use flagrush_shared::{
    keys::Tape,
    run::Run,
    traps::{
        CatchWatcher,
        Piece::{self, *},
        TrapScore,
    },
};

use super::meadow;

/// The piece that gets the blame for the first death.
fn blamed(pieces: &[(Piece, i32, i32)], keys: &str) -> Option<Piece> {
    let course = meadow(pieces);
    let mut run = Run::race(Arc::new(course.to_level().unwrap()));
    let mut watcher = CatchWatcher::default();
    for keys in Tape::parse(keys).unwrap().iter() {
        run.step(keys);
        let caught = watcher.observe(&course, &run);
        if run.deaths() > 0 {
            return caught.map(|index| course.piece(index).piece);
        }
        assert_eq!(caught, None);
    }
    panic!("the racer survives {pieces:?}");
}

#[test]
fn a_death_on_a_piece_is_its_catch() {
    for (piece, row) in [
        (Spikes, 12),
        (Lava, 13),
        (Hole, 13),
        (Walker, 12),
        (Shelled, 12),
        (Flyer, 12),
    ] {
        let pieces = [(Coins, 7, 12), (piece, 11, row)];
        assert_eq!(blamed(&pieces, "300 R"), Some(piece));
    }
}

/// Over the hill, and on into the meadow's own gap at column 56.
const INTO_THE_GAP: &str = "135 R\n1 RJ\n400 R";

#[test]
fn a_fall_counts_only_just_after_a_piece() {
    assert_eq!(blamed(&[(Coins, 53, 12)], INTO_THE_GAP), Some(Coins));
    assert_eq!(blamed(&[(Spring, 48, 13)], INTO_THE_GAP), Some(Spring));
    assert_eq!(blamed(&[(Coins, 47, 12)], INTO_THE_GAP), None);
    assert_eq!(blamed(&[(Coins, 53, 5)], INTO_THE_GAP), None);
}

#[test]
fn giving_up_is_no_catch() {
    assert_eq!(blamed(&[(Wall, 10, 12)], "100 R\n1 RB"), None);
}

#[test]
fn scores_are_three_two_and_up_to_three_and_double_in_the_last_race() {
    let total = |finished, place, caught, is_final| {
        TrapScore::new(finished, Some(place), caught, is_final).total()
    };
    assert_eq!(total(true, 2, 0, false), 3);
    assert_eq!(total(true, 1, 5, false), 8);
    assert_eq!(total(false, 1, 2, false), 2);
    assert_eq!(total(true, 1, 1, true), 12);
}
