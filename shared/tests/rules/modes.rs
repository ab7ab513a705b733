//! Checkpoints, the clock, lives and score.

use flagrush_shared::{
    course::Course,
    keys::Keys,
    level::TILE,
    run::{Interlude, Outcome},
    sim::{Cause, EventKind},
};

use super::fixture::{Play, level, text};

const PITTED: [&str; 2] = [".S...C", "########......"];

#[test]
fn a_fall_returns_a_racer_to_the_checkpoint_after_half_a_second() {
    let mut play = Play::race(&PITTED);
    play.until(Keys::RIGHT, EventKind::Died(Cause::Fell));
    let fell_at = play.run.tick();
    play.until(Keys::RIGHT, EventKind::Respawned);
    assert_eq!(play.run.tick() - fell_at, 30);
    assert_eq!(play.run.racer().body.corner(), (5 * TILE, 12 * TILE));
    assert_eq!(
        (play.run.deaths(), play.count(EventKind::Checkpoint(0))),
        (1, 1)
    );
}

#[test]
fn the_back_key_keeps_coin_speed_and_acts_once_however_long_it_is_held() {
    let mut play = Play::race(&[".?", "..", ".S", "#"]);
    let plain_speed = play.run.top_speed();
    play.press("2 -, 1 J, 40 -, 20 R, 100 B");
    assert_eq!((play.run.deaths(), play.run.racer().body.x), (1, TILE));
    assert_eq!(play.run.coins(), 1);
    assert!(play.run.top_speed() > plain_speed);
}

#[test]
fn a_race_ends_when_the_clock_does() {
    let mut play = Play::on(Course::Level(level(&format!("time: 2\n{}", text(&PITTED)))));
    play.press("47 -");
    assert_eq!((play.run.clock(), play.run.outcome()), (Some(1), None));
    play.press("10 -");
    assert_eq!(
        (play.run.tick(), play.run.outcome()),
        (48, Some(Outcome::OutOfTime))
    );
}

#[test]
fn a_campaign_pays_for_coins_levels_and_the_clock() {
    let first = text(&[".?", "..", ".S", "#"]);
    let mut play = Play::campaign(&[&first, &first]);
    play.press("2 -, 1 J, 40 -")
        .until(Keys::RIGHT, EventKind::Finished);
    let left = 300 - play.run.tick() / 24;
    assert_eq!(play.run.interlude(), Some(Interlude::Cleared));
    assert_eq!(play.run.score(), 100 + 1000 + 10 * left);

    let (score, tick) = (play.run.score(), play.run.tick());
    play.run.proceed();
    assert_eq!(
        (play.run.stage(), play.run.clock(), play.run.tick()),
        (1, Some(300), tick)
    );
    play.until(Keys::RIGHT, EventKind::Finished);
    assert_eq!(
        play.run.score(),
        score + 1000 + 10 * (300 - (play.run.tick() - tick) / 24)
    );
    assert!(play.run.summary().finished);
}

#[test]
fn a_pit_the_clock_and_the_back_key_each_cost_a_life() {
    let mut play = Play::campaign(&[&format!("time: 9\n{}", text(&PITTED))]);
    play.until(Keys::RIGHT, EventKind::Died(Cause::Fell));
    assert_eq!(
        (play.run.lives(), play.run.interlude()),
        (2, Some(Interlude::LifeLost))
    );
    play.press("1 -");
    assert_eq!((play.run.racer().body.x, play.run.clock()), (TILE, Some(9)));
    play.press("50 B");
    assert_eq!(play.run.lives(), 1);
    play.until(Keys::NONE, EventKind::Died(Cause::OutOfTime));
    assert_eq!(
        (play.run.lives(), play.run.outcome()),
        (0, Some(Outcome::OutOfLives))
    );
}
