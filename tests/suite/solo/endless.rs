use flagrush_shared::course::Course;
use flagrush_shared::keys::Tape;
use flagrush_shared::run::Run;
use flagrush_shared::search;
use flagrush_tests::browser::{Browser, Device, Key};
use flagrush_tests::server::Server;

use super::helpers::{FIXED_DAY, fix_the_day, run_to_results, today, until, visit, wait_for_phase};

/// Keys that survive about `ticks` of a day's course, and then crash.
fn daily_keys(day: u32, ticks: u32) -> (Tape, Run) {
    let course = Course::Endless(day);
    let survival = search::survive(&Run::new(course.clone()), ticks).expect("a fair course");
    let keys = until(&course, &survival, Run::is_over);
    let run = Run::replay(course, &keys);
    (keys, run)
}

#[tokio::test]
async fn a_run_by_keyboard_is_scored_line_by_line_and_retried_with_one_press() {
    let (keys, expected) = daily_keys(FIXED_DAY, 1800);
    let (browser, _server) = visit(Device::SMALL, "solo/endless").await;
    browser.click("Daily run").await;
    fix_the_day(&browser).await;
    assert_eq!(browser.play(&keys).await.checksum, expected.checksum());
    browser.wait_for_text("Run over").await;
    assert_eq!(browser.text(".figure").await, expected.score().to_string());
    let sum = "[...document.querySelectorAll('.tally dd')].reduce((sum, line) => sum + +line.textContent, 0)";
    assert_eq!(browser.eval(sum).await, expected.score());

    browser.frames(60, 60).await;
    browser.press(Key::Space).await;
    let again = browser.frames(10, 60).await;
    assert_eq!((again.phase.as_str(), again.tick), ("playing", 10));
    assert_eq!(
        again.rivals.len(),
        1,
        "the best run of the day is now a ghost"
    );
}

#[tokio::test]
async fn the_daily_run_is_the_servers_and_your_ghost_survives_being_beaten() {
    let ((short, _), (long, expected)) = (daily_keys(today(), 1), daily_keys(today(), 600));
    let browser = Browser::start().await;
    let server = Server::start();
    let a_day_ahead = "{ const now = Date.now; Date.now = () => now() + 86400000 }";
    browser.before_each_load(a_day_ahead).await;
    browser.goto(&server.url("#daily")).await;
    browser.wait_for_screen("daily").await;
    browser.play(&short).await;
    browser.click("Post").await;
    browser.wait_for_text("1st of 1").await;
    let replay = browser.string("probe.control('Watch').hash").await;

    browser
        .goto(&server.url(&replay.replace("replay", "daily")))
        .await;
    browser.refresh().await;
    browser.wait_for_state("state.rivals.length === 1").await;
    assert_eq!(browser.play(&long).await.checksum, expected.checksum());
    browser.wait_for_text("Saved: 1st of 1").await;
    browser.hold_clock().await;
    browser.click("Run again").await;
    assert_eq!(browser.state().await.rivals[0].name, "Your best");
    assert!(!browser.shows("There is no ghost").await);
}

#[tokio::test]
async fn a_tap_anywhere_starts_and_jumps() {
    let (browser, _server) = visit(Device::PHONE, "endless").await;
    browser.wait_for_text("Tap anywhere to jump").await;
    browser.hold_clock().await;
    browser.click_at(180.0, 600.0).await;
    let running = browser.frames(10, 60).await;
    assert_eq!(running.tick, 10);

    browser.click_at(30.0, 200.0).await;
    let jumping = browser.frames(10, 60).await;
    assert!(
        jumping.x > running.x && jumping.y < running.y - 90.0,
        "{running:?} then {jumping:?}"
    );

    run_to_results(&browser).await;
    browser.frames(60, 60).await;
    let score = browser.text(".figure").await;
    browser.click("Run again").await;
    wait_for_phase(&browser, "playing").await;
    browser.click("Pause").await;
    browser.click("Menu").await;
    browser.wait_for_text(&format!("Best {score}")).await;
}
