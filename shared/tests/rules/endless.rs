//! The endless course and its rules. That it is fair is shown with the checker.

use flagrush_shared::{
    course::{
        Course,
        endless::{self, FLOOR_ROW, LAST_PIECE, PIECE_COLUMNS},
    },
    keys::Keys,
    level::{PX, TILE, Tile},
    run::{Outcome, Run},
    sim::{Cause, EventKind},
};

use super::fixture::Play;

/// The first place, on any seed, where `wanted` holds for a column and the one before it.
fn find(wanted: impl Fn(&dyn Fn(i32, i32) -> Tile) -> bool) -> (Course, i64) {
    let spot = |seed| {
        let area = endless::window(seed, 0);
        let fits = |&column: &i32| wanted(&|right, up| area.tile(column + right, FLOOR_ROW - up));
        (8..2 * PIECE_COLUMNS)
            .find(fits)
            .map(|column| (Course::Endless(seed), i64::from(column) * TILE))
    };
    (0..100).find_map(spot).unwrap()
}

fn from(course: &Course, x: i64, y: i64) -> Play {
    Play {
        run: Run::starting_at(course.clone(), 0, x, y),
        events: Vec::new(),
    }
}

#[test]
fn only_jump_steers_and_doing_nothing_soon_ends_the_run() {
    for seed in 0..50 {
        let mut idle = Play::on(Course::Endless(seed));
        idle.hold(Keys::NONE, |play| play.run.is_over());
        let mut struggling = Play::on(Course::Endless(seed));
        struggling.hold(Keys::LEFT | Keys::DOWN, |play| play.run.is_over());
        assert_eq!(idle.run.summary(), struggling.run.summary());
        assert_eq!(idle.run.outcome(), Some(Outcome::OutOfLives));
        assert!(
            (100..600).contains(&idle.run.tick()),
            "seed {seed}: {}",
            idle.run.tick()
        );
    }
}

#[test]
fn the_side_of_a_brick_is_a_crash_but_its_very_edge_is_a_landing() {
    let (course, brick_x) = find(|tile| {
        tile(-1, 1) == Tile::Sky
            && tile(0, 2) == Tile::Sky
            && (0..4).all(|x| tile(x, 1) == Tile::Brick)
    });
    let floor_y = i64::from(FLOOR_ROW - 1) * TILE;
    from(&course, brick_x - 2 * TILE, floor_y).until(Keys::NONE, EventKind::Died(Cause::Crashed));

    let mut edge = from(&course, brick_x - TILE - 4 * PX, floor_y - TILE);
    edge.press("10 -");
    assert!(edge.run.racer().body.grounded && !edge.run.is_over());
}

#[test]
fn a_stomp_bursts_a_creature_and_scores_on_top_of_distance() {
    let (course, x) = find(|tile| {
        tile(0, 1) == Tile::Shelled && tile(1, 1) == Tile::Sky && tile(-1, 1) == Tile::Sky
    });
    let mut play = from(
        &course,
        x - TILE - 16 * PX,
        i64::from(FLOOR_ROW - 2) * TILE - 4 * PX,
    );
    play.until(Keys::NONE, EventKind::Stomped);
    assert!(play.run.racer().body.vy < 0);
    assert_eq!(play.run.score(), play.run.distance() + 10);
    assert!(
        play.run
            .actors()
            .iter()
            .filter(|actor| actor.home.x() == x)
            .all(|actor| !actor.is_present())
    );
}

#[test]
fn a_piece_is_the_same_from_every_window_and_differs_by_seed() {
    let piece = |seed, from: i32| {
        let area = endless::window(seed, from);
        let skipped = (10 * PIECE_COLUMNS - area.first_column) as usize;
        area.columns[skipped..][..PIECE_COLUMNS as usize].to_vec()
    };
    assert!((8..=11).all(|from| piece(7, from) == piece(7, 10)));
    assert!((8..40).all(|seed| piece(seed, 10) != piece(7, 10)));
}

#[test]
fn the_pace_rises_memory_stays_flat_and_the_ground_ends() {
    for piece in 1..LAST_PIECE + 2 {
        assert!(endless::pace(piece) > endless::pace(piece - 1) && endless::pace(piece) < 25 * PX);
        let area = endless::window(3, piece);
        assert_eq!(area.columns.len(), 4 * PIECE_COLUMNS as usize);
        let has_ground = area.tile(piece * PIECE_COLUMNS, FLOOR_ROW) == Tile::Ground;
        assert_eq!(has_ground, piece < LAST_PIECE);
    }
}

#[test]
fn a_day_has_one_seed_and_no_random_seed_is_a_day() {
    let noon = 1_798_891_200;
    assert_eq!(
        endless::daily_seed(noon - 43_200),
        endless::daily_seed(noon + 43_199)
    );
    assert_eq!(
        endless::daily_seed(noon + 43_200),
        endless::daily_seed(noon) + 1
    );
    assert!(endless::is_daily(endless::daily_seed(noon)));
    assert!(!endless::is_daily(endless::random_seed(0)));
}
