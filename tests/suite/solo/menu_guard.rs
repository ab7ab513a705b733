//! No results screen can be left by a jump that was meant for the game.

use flagrush_tests::browser::{Browser, Device, Key};

use super::helpers::{plug_in_gamepad, run_to_results, visit};

/// Jumps twice a second on the results, which stay. After a second's rest, a jump runs again.
async fn assert_guarded(browser: &Browser, jump: impl AsyncFn()) {
    run_to_results(browser).await;
    for _ in 0..6 {
        jump().await;
        assert_eq!(browser.frames(3, 6).await.phase, "results");
    }
    browser.frames(6, 6).await;
    jump().await;
    browser.wait_for_state("state.phase === 'playing'").await;
}

#[tokio::test]
async fn by_keyboard() {
    let (browser, _server) = visit(Device::SMALL, "endless").await;
    browser.hold_clock().await;
    browser.press(Key::Space).await;
    assert_guarded(&browser, async || {
        browser.press(Key::Up).await;
        browser
            .run("document.querySelector('.results .primary').focus()")
            .await;
        browser.press(Key::Space).await;
    })
    .await;

    run_to_results(&browser).await;
    browser.press(Key::Enter).await;
    assert_eq!(browser.state().await.phase, "playing", "Enter is no jump");
}

#[tokio::test]
async fn by_gamepad() {
    let (browser, _server) = visit(Device::SMALL, "endless").await;
    browser.hold_clock().await;
    plug_in_gamepad(&browser).await;
    let press_a = async || {
        for pressed in [true, false] {
            browser
                .run(&format!("gamepad.buttons[0].pressed = {pressed}"))
                .await;
            browser.frames(1, 60).await;
        }
    };
    press_a().await;
    assert_guarded(&browser, press_a).await;
}

#[tokio::test]
async fn by_touch() {
    let (browser, _server) = visit(Device::PHONE, "endless").await;
    browser.hold_clock().await;
    browser.click_at(180.0, 400.0).await;
    assert_guarded(&browser, async || {
        let middle = "(box => [box.x + box.width / 2, box.y + box.height / 2])(document.querySelector('.results .primary').getBoundingClientRect())";
        let (x, y) = serde_json::from_value(browser.eval(middle).await).unwrap();
        browser.click_at(x, y).await;
    })
    .await;
}

#[tokio::test]
async fn in_a_room() {
    let (browser, _server) = visit(Device::SMALL, "bots/1-1").await;
    browser.wait_for_screen("race").await;
    let mut jumps_on_results = 0;
    for _ in 0..400 {
        browser.press(Key::Space).await;
        let screen = browser.frames(3, 6).await.screen;
        assert!(
            screen == "results" || jumps_on_results == 0,
            "left for {screen}"
        );
        jumps_on_results += u32::from(screen == "results");
        if jumps_on_results == 12 {
            return;
        }
    }
    panic!("the race never ended");
}
