use flagrush_shared::course::Course;
use flagrush_shared::run::Run;
use flagrush_shared::search;
use flagrush_tests::browser::{Browser, Device, Key};

use super::{until, visit, wait_for_phase};

/// The first day of 2026, as a daily seed.
pub const DAY: u32 = 20_454;

pub async fn fix_the_date(browser: &Browser) {
    browser
        .run(&format!("Date.now = () => {DAY} * 86400000 + 5000"))
        .await;
}

#[tokio::test]
async fn a_run_by_keyboard_is_scored_and_retried_with_one_press() {
    let course = Course::Endless(DAY);
    let survival = search::survive(&Run::new(course.clone()), 600).expect("a fair course");
    let keys = until(&course, &survival, Run::is_over);
    let expected = Run::replay(course, &keys);

    let (browser, _server) = visit(Device::SMALL, "solo/endless").await;
    fix_the_date(&browser).await;
    browser.click("Daily run").await;
    browser.wait_for_screen("daily").await;
    assert_eq!(browser.play(&keys).await.checksum, expected.checksum());
    browser.wait_for_text("Run over").await;
    assert_eq!(browser.text(".figure").await, expected.score().to_string());

    browser.hold_clock().await;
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

    while browser.frames(30, 5).await.phase == "playing" {}
    let score = browser.text(".figure").await;
    browser.click("Run again").await;
    wait_for_phase(&browser, "playing").await;
    browser.click("Pause").await;
    browser.click("Menu").await;
    browser.wait_for_text(&format!("Best {score}")).await;
}
