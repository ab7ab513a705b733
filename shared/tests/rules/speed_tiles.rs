use flagrush_shared::{
    course::Footholds,
    level::{PX, TILE, Tile},
    search,
    sim::EventKind,
};

use super::fixture::Play;

fn count(play: &Play, kind: EventKind) -> usize {
    play.events.iter().filter(|it| it.kind == kind).count()
}

/// The px covered in each of the first 150 ticks of holding right.
fn steps(play: &mut Play) -> Vec<i64> {
    let step = |_| {
        let before = play.run.racer().body.x;
        (play.press("1 R").run.racer().body.x - before + PX / 2) / PX
    };
    (0..150).map(step).collect()
}

#[test]
fn a_boost_pad_gives_sixty_percent_for_forty_ticks_after_it() {
    let mut play = Play::race(&["S", "########+"]);
    let steps = steps(&mut play);
    let boosted = steps.iter().filter(|&&px| px == 8).count();
    assert!((45..=52).contains(&boosted), "{steps:?}");
    assert_eq!((steps.iter().max(), steps.last()), (Some(&8), Some(&5)));
    assert_eq!(count(&play, EventKind::Boosted), 1);
}

#[test]
fn a_boost_pad_may_end_a_row() {
    let level = super::fixture::level(&super::fixture::text(&["S", "#"]).replace("#\n", "+\n"));
    assert_eq!(level.count(Tile::Boost), 2);
}

#[test]
fn mud_slows_the_racer_and_ends_a_boost() {
    let mut play = Play::race(&["S", "#####+____"]);
    let steps = steps(&mut play);
    assert_eq!(
        (steps[50..].iter().min(), steps.last()),
        (Some(&3), Some(&5))
    );
    assert_eq!(count(&play, EventKind::Mired), 1);
}

#[test]
fn pads_and_mud_in_turn_give_no_more_than_one_boost() {
    let mut play = Play::race(&["S", &"+_".repeat(20)]);
    assert_eq!(steps(&mut play).into_iter().max(), Some(8));
}

#[test]
fn a_launcher_throws_even_a_racer_who_holds_nothing() {
    let mut play = Play::race(&["S", "/"]);
    let body = play.press("80 -").run.racer().body;
    assert_eq!((body.x / TILE, body.grounded), (5, true));
    assert_eq!(count(&play, EventKind::Launched), 1);
}

#[test]
fn a_ring_gives_one_jump_for_a_fresh_press() {
    let jumps = |script| {
        let mut play = Play::race(&["O", "", "", "S", "#"]);
        count(play.press("2 -").press(script), EventKind::AirJumped)
    };
    assert_eq!(jumps("30 J"), 0);
    assert_eq!(jumps("1 J,5 -,1 J,1 -,1 J,1 -,1 J"), 1);
    assert_eq!(jumps("1 J,26 -,1 J"), 1, "it is kept after the ring");
}

#[test]
fn a_ring_s_jump_is_lost_on_landing() {
    let mut play = Play::race(&["O", "", "", "S", "#"]);
    assert!(play.press("2 -,1 J,9 -").run.racer().has_air_jump);
    assert!(!play.press("40 -").run.racer().has_air_jump);
}

#[test]
fn the_search_crosses_holes_that_need_each_tile_and_none_is_a_foothold() {
    let cases: [&[&str]; 3] = [
        &["S", "#######++.......#"],
        &["S", "########/.........#"],
        &["...........O", "", "S", "#########........#"],
    ];
    for rows in cases {
        let run = Play::race(rows).run;
        assert!(search::solve(&run).is_some(), "{rows:?}");
        let footholds = Footholds::of(run.level().unwrap());
        let floors = footholds
            .all()
            .iter()
            .map(|it| run.tile(it.cell.column, it.cell.row + 1));
        assert!(floors.into_iter().all(|floor| floor == Tile::Ground));
    }
}
