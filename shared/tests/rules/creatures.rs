//! Walkers, shells, hoppers, flyers and lurkers.

use flagrush_shared::{
    course::Course,
    keys::Keys,
    level::{PX, TILE},
    run::Run,
    sim::{Action, Cause, EventKind, Facing, Kind, feel::WAKE_COLUMNS},
};

use super::fixture::{Play, level, text};

const KILLED: EventKind = EventKind::Died(Cause::Hit);

/// A racer let go at `x`, `y` over the drawn rows.
fn dropped(rows: &[&str], x: i64, y: i64) -> Play {
    let run = Run::starting_at(Course::Level(level(&text(rows))), 0, x, y);
    Play {
        run,
        events: Vec::new(),
    }
}

#[test]
fn a_walker_kills_from_either_side() {
    Play::race(&[".S....w", "#"]).until(Keys::NONE, KILLED);
    Play::race(&["=.w...S", "#"]).until(Keys::NONE, KILLED);
}

#[test]
fn a_stomp_is_a_stomp_from_any_height() {
    for height_px in 14..380 {
        let mut play = dropped(&["....=w=.S", "#"], 5 * TILE, 11 * TILE - height_px * PX);
        play.until(Keys::NONE, EventKind::Stomped);
        assert!(
            play.run.racer().body.vy < 0,
            "no bounce from {height_px} px"
        );
        assert_eq!(
            play.press("80 -").run.deaths(),
            0,
            "hit from {height_px} px"
        );
    }
}

#[test]
fn landing_between_two_creatures_stomps_both_for_a_chain() {
    for height_px in 14..200 {
        let x = 5 * TILE + TILE / 2;
        let mut play = dropped(&["....=ww=.S", "#"], x, 11 * TILE - height_px * PX);
        play.press("120 -");
        assert_eq!(
            (play.run.deaths(), play.run.score()),
            (0, 100 + 200),
            "from {height_px} px"
        );
    }
}

#[test]
fn a_near_miss_is_a_miss() {
    let mut play = Play::race(&[".S....w", "#"]);
    play.until(Keys::NONE, KILLED);
    let gap = play.actor(Kind::Walker).body.x - play.run.racer().body.x;
    assert!(
        gap <= 20 * PX,
        "hit with the boxes only {} px into each other",
        32 - gap / PX
    );
}

#[test]
fn walkers_turn_at_walls_and_never_stick_in_each_other() {
    // The upper walker falls right into the lower one.
    let mut play = Play::race(&["......w", ".S.=..w...=", "#"]);
    play.press("60 -");
    let mut facings = Vec::new();
    for _ in 0..600 {
        play.step(Keys::NONE);
        let [one, other] = play.run.actors() else {
            panic!("a walker got out")
        };
        assert!((one.body.x - other.body.x).abs() > 24 * PX);
        facings.push(one.facing);
    }
    facings.dedup();
    assert!((4..20).contains(&facings.len()), "{} turns", facings.len());
}

#[test]
fn a_shelled_walker_turns_at_a_drop() {
    let mut play = Play::race(&[".S.....s.=", "###..#"]);
    assert_eq!(play.press("900 -").actor(Kind::Shelled).body.y, 12 * TILE);
}

fn beside_a_shell(rows: &[&str]) -> Play {
    let mut play = dropped(rows, 6 * TILE - 12 * PX, 11 * TILE - 20 * PX);
    play.until(Keys::NONE, EventKind::Stomped);
    assert_eq!(
        play.press("40 L").actor(Kind::Shelled).action,
        Action::Shell
    );
    play
}

#[test]
fn a_kicked_shell_knocks_out_others_rebounds_and_hits_the_kicker() {
    let mut play = beside_a_shell(&["S.....s............w..=", "#"]);
    play.until(Keys::RIGHT, EventKind::ShellKicked);
    play.until(Keys::NONE, KILLED);
    assert!(play.has_beaten(Kind::Walker));
    assert_eq!(play.actor(Kind::Shelled).facing, Facing::Left);
}

#[test]
fn nothing_pays_twice() {
    // Bouncing on a shell that is shut in, and then dying to bring everything back.
    let mut play = dropped(&["S...=s=", "#"], 5 * TILE, 9 * TILE);
    play.press("2000 -");
    assert!(play.count(EventKind::Stomped) > 20);
    play.press("1 B, 100 -");
    assert_eq!((play.run.score(), play.run.actors().len()), (100, 0));
}

#[test]
fn a_hopper_crouches_before_it_hops_and_a_flyer_bobs() {
    let mut play = Play::race(&["..............f", "..", ".S.........h", "#"]);
    play.until(Keys::NONE, EventKind::Tell(Kind::Hopper));
    assert!(play.actor(Kind::Hopper).body.grounded);
    play.hold(Keys::NONE, |play| {
        play.actor(Kind::Hopper).body.y < 10 * TILE
    });
    play.hold(Keys::NONE, |play| {
        play.actor(Kind::Flyer).body.y > 10 * TILE + 20 * PX
    });
}

#[test]
fn a_lurker_cannot_be_stomped_and_stays_in_under_a_racer() {
    let pipe = ["........p", "S.......<>", "#"];
    let mut play = dropped(&pipe, 8 * TILE + TILE / 2, 10 * TILE);
    assert_eq!(play.press("600 -").count(EventKind::Tell(Kind::Lurker)), 0);

    let mut play = Play::race(&["....S", "....=", "..", "..", "......p", "######<>"]);
    play.until(Keys::NONE, EventKind::Tell(Kind::Lurker));
    play.press("18 R").until(Keys::NONE, KILLED);
    assert!(
        play.run.racer().body.y < 11 * TILE + 8 * PX,
        "it was not from above"
    );
    assert_eq!(play.count(EventKind::Stomped), 0);
}

#[test]
fn creatures_wake_a_fixed_distance_ahead_and_are_dropped_far_behind() {
    let far = format!("{:.<40}f{:.<60}", "", "");
    let mut play = Play::race(&[&far, "..", "..", ".S", "#"]);
    play.step(Keys::NONE);
    assert_eq!(play.run.sleepers(0..100).count(), 1);
    play.hold(Keys::RIGHT, |play| !play.run.actors().is_empty());
    assert_eq!(play.run.racer().body.x / TILE, i64::from(40 - WAKE_COLUMNS));
    assert_eq!(play.run.sleepers(0..100).count(), 0);
    play.hold(Keys::RIGHT, |play| play.run.actors().is_empty());
}
