//! Where pieces go, and what is offered.

use flagrush_shared::{
    level::Tile,
    traps::{
        FairCourse, OFFERED_PIECES,
        Piece::{self, *},
        Placed, Rejection, Role, STARTING_COURSES, TrapCourse, offer,
    },
};
use proptest::prelude::*;
use rand_pcg::Pcg32;

use super::{GROUND_ROW, meadow};

#[test]
fn each_misfit_has_its_reason() {
    let course = meadow(&[(Spikes, 12, 12), (Hole, 16, 13)]);
    for (piece, column, row, expected) in [
        (Spikes, 6, 12, Err(Rejection::KeptClear)),
        (Spikes, 7, 12, Ok(())),
        (Coins, 36, 9, Err(Rejection::KeptClear)),
        (Wall, 46, 12, Err(Rejection::KeptClear)),
        (Wall, 47, 12, Ok(())),
        (Wall, 78, 9, Err(Rejection::KeptClear)),
        (Wall, 255, 255, Err(Rejection::KeptClear)),
        (Wall, 10, 1, Err(Rejection::Occupied)),
        (Walker, 13, 12, Err(Rejection::Occupied)),
        (Lava, 13, 13, Err(Rejection::Occupied)),
        (Spikes, 15, 12, Err(Rejection::NoGround)),
        (Spring, 10, 9, Err(Rejection::NoGround)),
        (Eraser, 10, 12, Err(Rejection::NothingToErase)),
        (Eraser, 17, 14, Ok(())),
    ] {
        let placed = Placed::new(piece, column, row);
        assert_eq!(course.fit(placed), expected, "{placed:?}");
    }
}

#[test]
fn an_eraser_restores_the_ground_and_takes_what_stood_on_its_piece() {
    let course = meadow(&[
        (Hole, 16, GROUND_ROW),
        (Bricks, 10, 9),
        (Spikes, 10, 8),
        (Walker, 20, 12),
        (Eraser, 12, 9),
        (Eraser, 16, GROUND_ROW),
    ]);
    let standing: Vec<_> = course.standing().map(|(index, _)| index).collect();
    assert_eq!(standing, [3]);
    assert_eq!(course.area().tile(17, 14), Tile::Ground);
}

#[test]
fn a_piece_snaps_to_the_ground_and_steps_aside_for_another() {
    let course = meadow(&[(Spikes, 12, 12)]);
    let at = |column, row| Placed::new(Spikes, column, row);
    assert_eq!(course.snap(at(18, 4)), Some(at(18, 12)));
    assert_eq!(course.nudge(at(13, 12)), Ok(at(14, 12)));
}

#[test]
fn the_piece_that_closes_the_way_is_unfair() {
    let add = |fair: &FairCourse, piece, column, row| {
        fair.check(Placed::new(piece, column, row))?.finish()
    };
    let wall = add(&FairCourse::new(0), Wall, 15, 12).unwrap();
    assert_eq!(add(&wall, Wall, 15, 9).err(), Some(Rejection::Unfair));
    let with_spring = add(&wall, Spring, 12, GROUND_ROW).unwrap();
    assert!(add(&with_spring, Wall, 15, 9).is_ok());

    let hole = add(&FairCourse::new(0), Hole, 12, GROUND_ROW).unwrap();
    let wider = add(&hole, Hole, 14, GROUND_ROW).unwrap();
    assert_eq!(
        add(&wider, Hole, 16, GROUND_ROW).err(),
        Some(Rejection::Unfair)
    );
}

#[test]
fn offers_have_every_role_and_in_time_every_piece_that_fits() {
    let mut random = Pcg32::new(1, 1);
    for start in 0..STARTING_COURSES as u8 {
        let course = FairCourse::new(start).course;
        let offers: Vec<_> = (0..200).map(|_| offer(&course, &mut random)).collect();
        for offer in &offers {
            let roles: Vec<_> = offer.iter().map(|piece| piece.role()).collect();
            assert_eq!(roles, [Role::Hazard, Role::Creature, Role::Tool]);
            assert_eq!(offer.len(), OFFERED_PIECES);
        }
        for piece in Piece::ALL {
            assert_eq!(
                offers.concat().contains(piece),
                *piece != Eraser,
                "{piece:?}"
            );
        }
    }
}

proptest! {
    #[test]
    fn any_placements_leave_a_level_that_its_history_rebuilds(
        start: u8,
        aims in prop::collection::vec((0..Piece::ALL.len(), 0..100, 0..20), 0..60),
    ) {
        let (mut course, mut history) = (TrapCourse::new(start), Vec::new());
        for (piece, column, row) in aims {
            let aim = Placed::new(Piece::ALL[piece], column, row);
            let placed = course.snap(aim).unwrap_or(aim);
            history.extend(course.place(placed).map(|()| placed));
        }
        prop_assert!(course.to_level().is_ok());
        let rebuilt = TrapCourse::with_pieces(start, history);
        prop_assert_eq!(rebuilt.area(), course.area());
    }
}
