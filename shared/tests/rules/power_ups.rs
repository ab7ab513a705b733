//! Items, loose coins, springs and lava.

use flagrush_shared::{
    keys::Keys,
    level::{TILE, Tile},
    sim::{Cause, EventKind, Kind, Power, feel::*},
};

use super::fixture::{Play, text};

/// Bumps the block above the start, and waits for its item to come back off the wall.
fn take(play: &mut Play, item: Kind) {
    play.press("2 -, 1 J")
        .until(Keys::NONE, EventKind::ItemTaken(item));
}

#[test]
fn a_big_racer_smashes_bricks_and_a_small_one_does_not() {
    let rows = ["bG", "..", ".S....=", "#"];
    let mut small = Play::race(&rows);
    assert_eq!(small.press("30 L, 1 J, 30 -").run.tile(0, 10), Tile::Brick);
    let mut big = Play::race(&rows);
    take(&mut big, Kind::Growth);
    assert_eq!(big.press("30 L, 1 J, 30 -").run.tile(0, 10), Tile::Sky);
    assert_eq!(big.run.tile(1, 10), Tile::Spent);
}

#[test]
fn growing_in_a_low_gap_traps_nobody() {
    let mut play = Play::race(&["=======", "=G=====", ".S....=", "#"]);
    take(&mut play, Kind::Growth);
    assert_eq!(play.run.racer().power, Power::Big);
    assert_eq!(play.press("60 R").run.racer().body.x / TILE, 4);
}

#[test]
fn a_hit_takes_the_power_up_and_its_grace_ends_even_while_touching() {
    let mut play = Play::race(&[".G", "..", ".S...*=", "#"]);
    take(&mut play, Kind::Growth);
    play.until(Keys::RIGHT, EventKind::Hurt);
    let hurt_at = play.run.tick();
    assert_eq!(play.run.racer().power, Power::Small);
    play.until(Keys::RIGHT, EventKind::Died(Cause::Hit));
    assert_eq!(play.run.tick() - hurt_at, u32::from(GRACE_TICKS));
}

#[test]
fn fireballs_bounce_along_two_at_a_time_and_beat_a_lurker() {
    let mut play = Play::race(&[".E", "..", ".S....=........p", "###############<>"]);
    take(&mut play, Kind::Ember);
    play.press("1 A, 1 -, 1 A, 1 -, 1 A");
    assert_eq!(
        play.count(EventKind::Thrown(Kind::Fireball)),
        MOST_FIREBALLS
    );
    let tapping = |tick: u32| {
        if tick.is_multiple_of(7) {
            Keys::ATTACK
        } else {
            Keys::NONE
        }
    };
    play.press("40 R, 20 RJ").steer(
        |run| tapping(run.tick()),
        |play| play.has_beaten(Kind::Lurker),
    );
}

#[test]
fn a_comet_is_faster_beats_what_it_touches_and_wears_off() {
    let mut play = Play::race(&[".Z", "..", ".S....=....................w.....=", "#"]);
    let plain_speed = play.run.top_speed();
    play.press("2 -, 1 J")
        .until(Keys::NONE, EventKind::ItemRose(Kind::Comet));
    play.until(Keys::RIGHT, EventKind::ItemTaken(Kind::Comet));
    assert!(play.run.top_speed() > plain_speed * 5 / 4);
    play.press("20 RJ")
        .hold(Keys::RIGHT, |play| play.has_beaten(Kind::Walker));
    play.press(&format!("{COMET_TICKS} -"));
    assert_eq!((play.run.top_speed(), play.run.deaths()), (plain_speed, 0));
}

#[test]
fn the_extra_life_comes_once_a_campaign_and_is_a_coin_in_a_race() {
    let rows = [".L", "..", ".S....=", "#"];
    let mut play = Play::campaign(&[&text(&rows)]);
    take(&mut play, Kind::Life);
    assert_eq!(play.run.lives(), 4);
    play.press("1 B, 2 -, 1 J, 200 -");
    assert_eq!((play.run.lives(), play.run.coins()), (3, 1));
    assert_eq!(Play::race(&rows).press("2 -, 1 J, 20 -").run.coins(), 1);
}

#[test]
fn power_is_carried_to_the_next_level() {
    let level = text(&[".G", "..", ".S....=", "#"]);
    let mut play = Play::campaign(&[&level, &level]);
    take(&mut play, Kind::Growth);
    play.until(Keys::RIGHT | Keys::JUMP, EventKind::Finished);
    assert_eq!(play.press("1 -").run.racer().power, Power::Big);
    assert_eq!(play.press("1 B, 1 -").run.racer().power, Power::Small);
}

#[test]
fn loose_coins_are_taken_once() {
    let mut play = Play::race(&[".S.ooo", "#"]);
    assert_eq!(play.press("60 R, 1 B, 100 R").run.coins(), 3);
}

#[test]
fn a_spring_throws_seven_tiles_and_never_through_a_ceiling() {
    let mut play = Play::race(&[".S", ".!", "#"]);
    play.until(Keys::NONE, EventKind::Sprang);
    play.hold(Keys::NONE, |play| play.run.racer().body.vy >= 0);
    assert_eq!((11 * TILE - play.run.racer().body.y) / TILE, 7);

    let mut roofed = Play::race(&[".=", ".S", ".!", "#"]);
    for _ in 0..60 {
        assert!(roofed.press("1 -").run.racer().body.y >= 11 * TILE);
    }
}

#[test]
fn lava_kills_racers_and_creatures() {
    let mut play = Play::race(&[".S......w", "####~~~#"]);
    assert_eq!(
        (play.press("200 -").run.actors().len(), play.run.score()),
        (0, 0)
    );
    Play::race(&[".S", "####~~~#"]).until(Keys::RIGHT, EventKind::Died(Cause::Lava));
}
