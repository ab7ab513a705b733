//! The controls of a replay.

use flagrush_shared::course::Mode;
use flagrush_shared::run::{Recording, Spec};
use flagrush_tests::browser::{Browser, Key};

use super::*;

#[tokio::test]
async fn a_campaign_pauses_scrubs_and_changes_speed() {
    let (browser, server) = (Browser::start().await, Server::start());
    let spec = Spec {
        mode: Mode::Campaign,
        level: "1-1".into(),
        ..Spec::default()
    };
    let course = spec.course(&Catalog::built_in()).unwrap();
    let tape = route(&course, 5);
    let saved = post(
        &server,
        1,
        "Ada",
        Recording {
            spec,
            tape: tape.clone(),
        }
        .to_string(),
    )
    .await;
    let run_at = |tick| {
        let mut played = tape.clone();
        played.truncate(tick);
        Run::replay(course.clone(), &played)
    };

    browser.goto(&server.url("#replay/0123")).await;
    browser.wait_for_text("there is no such run").await;
    browser.goto(&server.url("#scores/world-1")).await;
    expect_column(&browser, ".result", &[&saved.score.to_string()]).await;
    browser.click("Watch 1st, Ada").await;
    browser
        .wait_for_state("state.screen === 'replay' && state.tick > 0")
        .await;
    browser.press(' ').await;
    let paused = browser.wait_for_state("state.phase === 'paused'").await;
    assert_eq!(browser.frames(5, 60).await.tick, paused.tick);

    let (x, y) = browser.locate(".scrubber input").await;
    browser.click_at(x, y).await;
    let middle = browser.frames(1, 60).await;
    assert!(
        middle.tick.abs_diff(tape.ticks() / 2) < tape.ticks() / 20,
        "{middle:?}"
    );
    assert_eq!(middle.checksum, run_at(middle.tick).checksum());
    browser.press(Key::Left).await;
    browser.press('.').await;
    let stepped = browser.frames(1, 60).await;
    assert_eq!(
        (stepped.tick, stepped.checksum),
        (middle.tick - 59, run_at(middle.tick - 59).checksum())
    );
    let held = browser.string("[...document.querySelectorAll('kbd.held')].map(cap => cap.textContent[0]).join('') || '-'").await;
    assert_eq!(held, run_at(stepped.tick).held().to_string());

    for (speed, ticks) in [("4x", 160), ("1/4x", 10)] {
        browser.click(speed).await;
        browser.press('r').await;
        assert!(
            browser.frames(40, 60).await.tick.abs_diff(ticks) <= 1,
            "at {speed}"
        );
    }
}

#[tokio::test]
async fn a_playing_replay_keeps_the_screen_awake_and_offers_the_share_sheet() {
    const DEVICE: &str =
        "window.locks = []; window.held = () => locks.filter(lock => !lock.released).length;
        navigator.wakeLock.request = async () => {
            const lock = { release() { this.released = true; } };
            locks.push(lock);
            return lock;
        };
        navigator.share = async (data) => { window.shared = data; };";
    let (browser, server) = (Browser::start().await, dash_server());
    let run = post_dash(&server, 1, "Ada", 5000).await.run.unwrap();
    browser.before_each_load(DEVICE).await;
    browser.goto(&server.url(&format!("#replay/{run}"))).await;
    browser.wait_for("held() === 1").await;
    browser
        .eval("document.dispatchEvent(new Event('visibilitychange'))")
        .await;
    browser.wait_for("locks.length === 2 && held() === 1").await;
    browser.press(' ').await;
    browser.wait_for("held() === 0").await;
    browser.press(' ').await;
    browser.wait_for("held() === 1").await;

    browser.click("Share").await;
    browser.click("Send the link to race").await;
    let link = server.url(&format!("#replay/{run}/race"));
    assert_eq!(browser.wait_for("window.shared?.url").await, link);
    browser.goto(&server.url("#")).await;
    browser.wait_for("held() === 0").await;
}
