use flagrush_shared::protocol::time::SECOND;
use flagrush_shared::protocol::{BuiltPiece, Hand, SeatId, TrapView};
use flagrush_shared::room::limits::COUNTDOWN;
use flagrush_shared::sim::EventKind;
use flagrush_shared::traps::{Piece, Placed, Rejection, Role, TrapCourse};

use super::{Aim, BuildAction::*, Demo, Reveal, TrapEvent};

fn hand() -> Hand {
    Hand {
        offer: vec![Piece::Spikes, Piece::Walker, Piece::Coins],
        ..Hand::default()
    }
}

#[test]
fn the_aim_keeps_to_the_ground_hops_the_checkpoint_and_names_a_misfit() {
    let mut aim = Aim::new(&TrapCourse::new(0), &hand(), SeatId(0));
    aim.adjust(Point(26, 3));
    assert_eq!(aim.site(), Some(Placed::new(Piece::Spikes, 26, 11)));
    aim.adjust(Point(37, 12));
    assert_eq!(aim.problem(), Some(Rejection::KeptClear));
    aim.adjust(Across(1));
    assert_eq!((aim.column, aim.problem()), (47, None));
    aim.adjust(Point(55, 14));
    assert_eq!(
        (aim.problem(), aim.send(0)),
        (Some(Rejection::NoGround), None)
    );
    aim.adjust(Choose(2));
    aim.adjust(UpOrDown(-1));
    assert_eq!(aim.site(), Some(Placed::new(Piece::Coins, 54, 11)));
}

#[test]
fn a_refusal_is_shown_until_the_piece_moves_and_a_lost_placement_can_be_sent_again() {
    let course = TrapCourse::new(0);
    let mut aim = Aim::new(&course, &hand(), SeatId(0));
    assert!(aim.send(0).is_some() && !aim.can_act());
    aim.follow(&course, &hand(), 3 * SECOND);
    assert!(aim.send(3 * SECOND).is_some());
    let refused = Hand {
        answers: 1,
        rejection: Some(Rejection::Unfair),
        ..hand()
    };
    assert_eq!(
        aim.follow(&course, &refused, 3 * SECOND),
        Some(TrapEvent::PieceRefused)
    );
    assert_eq!(aim.problem(), Some(Rejection::Unfair));
    aim.adjust(Across(1));
    assert!(aim.can_act() && aim.problem().is_none());
}

#[test]
fn every_new_piece_lands_from_left_to_right_under_the_camera_before_the_countdown() {
    let built = |(round, column)| BuiltPiece {
        builder: SeatId(0),
        placed: Placed::new(Piece::Coins, column, 9),
        round,
        catches: 0,
    };
    let view = TrapView {
        pieces: [(0, 20), (1, 60), (1, 10)].map(built).to_vec(),
        ..TrapView::default()
    };
    let moments = (-COUNTDOWN - view.reveal_length(1)..0).step_by(10_000);
    let mut landings = Vec::new();
    for reveal in moments.filter_map(|since_go| Reveal::at(&view, 1, since_go)) {
        if reveal.landed() > landings.len() {
            landings.push(reveal.camera_column(true));
        }
    }
    assert_eq!(landings, [10.0, 60.0]);
}

#[test]
fn each_card_shows_its_piece_at_work() {
    let is_shown = |piece: Piece| {
        let (mut demo, mut events) = (Demo::new(piece), Vec::new());
        while !demo.step(&mut events) {}
        let has = |is_it: fn(EventKind) -> bool| events.iter().any(|event| is_it(event.kind));
        let has_effect = match piece {
            Piece::Spring => has(|it| it == EventKind::Sprang),
            Piece::Boost => has(|it| it == EventKind::Boosted),
            Piece::Launcher => has(|it| it == EventKind::Launched),
            Piece::Mud => has(|it| it == EventKind::Mired),
            Piece::Ring => has(|it| it == EventKind::AirJumped),
            Piece::Ledge => has(|it| it == EventKind::LedgeFell),
            Piece::Wall => has(|it| it == EventKind::HitWall),
            Piece::Coins => has(|it| it == EventKind::CoinTaken),
            Piece::Honey => has(|it| matches!(it, EventKind::ItemRose(_))),
            _ => true,
        };
        has_effect && has(|it| matches!(it, EventKind::Died(_))) == (piece.role() != Role::Tool)
    };
    let unclear: Vec<_> = Piece::ALL.iter().filter(|&&it| !is_shown(it)).collect();
    assert!(unclear.is_empty(), "{unclear:?}");
}
