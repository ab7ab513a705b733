use flagrush_tests::browser::{Device, Key};

use super::helpers::visit;

#[tokio::test]
async fn the_game_keeps_time_at_any_refresh_rate_and_pauses_when_hidden() {
    let (browser, _server) = visit(
        Device {
            width: 320,
            height: 120,
            ..Device::DESKTOP
        },
        "trial/runway",
    )
    .await;
    browser.hold_clock().await;
    browser.key_down(Key::Right).await;
    for hertz in [30, 60, 75, 144, 240] {
        browser.press('r').await;
        let ticks = browser.frames(10 * hertz, hertz).await.tick;
        assert!(ticks.abs_diff(600) <= 1, "{ticks} ticks at {hertz} Hz");
    }

    // Another tab really hides this one.
    let before = browser.state().await;
    let own = browser.client.window().await.unwrap();
    let other = browser.client.new_window(true).await.unwrap().handle;
    browser.client.switch_to_window(other).await.unwrap();
    browser.client.switch_to_window(own).await.unwrap();
    browser.wait_for_text("Paused").await;
    assert_eq!(browser.frames(120, 1).await.tick, before.tick);

    browser.press('p').await;
    let after = browser.frames(60, 60).await;
    assert_eq!(after.tick, before.tick + 60);
    assert!(
        after.x - before.x < 50.0,
        "the key that was down is released: {before:?} then {after:?}"
    );
}
