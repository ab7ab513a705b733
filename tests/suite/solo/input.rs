use flagrush_tests::browser::{Browser, Device, Key};
use serde_json::json;

use super::helpers::{plug_in_gamepad, visit, wait_for_phase};

/// The racer's y on the runway.
const GROUND_Y: f64 = 384.0;

/// Returns whether the page kept the event from the browser.
async fn send_key(browser: &Browser, kind: &str, mut event: serde_json::Value) -> bool {
    event["cancelable"] = true.into();
    browser
        .eval(&format!(
            "!dispatchEvent(new KeyboardEvent('{kind}', {event}))"
        ))
        .await
        == true
}

/// The racer's speed in px a tick, once it has had time to settle.
async fn speed(browser: &Browser) -> f64 {
    let settled = browser.frames(5, 5).await;
    (browser.frames(1, 60).await.x - settled.x).round()
}

#[tokio::test]
async fn keys_go_by_place_never_stick_and_are_never_lost() {
    let (browser, _server) = visit(Device::SMALL, "trial/runway").await;
    browser.hold_clock().await;
    browser.key_down('d').await;
    assert_eq!(speed(&browser).await, 5.0);
    browser.run("dispatchEvent(new Event('blur'))").await;
    browser.click("Resume").await;
    assert_eq!(speed(&browser).await, 0.0);

    // On AZERTY, the key in the place of A types Q.
    let azerty = json!({ "code": "KeyA", "key": "q" });
    send_key(&browser, "keydown", azerty.clone()).await;
    assert_eq!(speed(&browser).await, -5.0);
    send_key(&browser, "keyup", azerty).await;

    let tick = browser.state().await.tick;
    assert!(
        !send_key(
            &browser,
            "keydown",
            json!({ "code": "KeyR", "key": "r", "ctrlKey": true })
        )
        .await
    );
    assert_eq!(browser.state().await.tick, tick, "Ctrl+R is the browser's");

    // A jump lasts 32 ticks. Both presses begin and end between two frames.
    browser.press(Key::Space).await;
    assert!(browser.frames(27, 60).await.y < GROUND_Y);
    browser.press(Key::Space).await;
    assert!(
        browser.frames(20, 60).await.y < GROUND_Y - 100.0,
        "a tap before landing jumps"
    );
    assert_eq!(browser.frames(30, 60).await.y, GROUND_Y, "and only once");
}

#[tokio::test]
async fn remapped_keys_and_mute_are_kept_and_typing_is_no_shortcut() {
    let (browser, server) = visit(Device::SMALL, "").await;
    browser.click("More").await;
    browser.click("Join by code").await;
    for letter in "mpr".chars() {
        browser.press(letter).await;
    }
    assert_eq!(browser.string("document.activeElement.value").await, "mpr");
    assert!(!browser.shows("Sound off").await);

    browser.goto(&server.url("#settings")).await;
    browser.press('m').await;
    assert_eq!(browser.eval("probe.control('Mute').checked").await, true);
    browser.click("Change the key for Right").await;
    browser.press('l').await;
    browser.refresh().await;
    assert_eq!(browser.eval("probe.control('Mute').checked").await, true);

    browser.goto(&server.url("#trial/runway")).await;
    wait_for_phase(&browser, "ready").await;
    browser.hold_clock().await;
    browser.key_down('d').await;
    assert_eq!(speed(&browser).await, 0.0);
    browser.key_down('l').await;
    assert_eq!(speed(&browser).await, 5.0);
}

#[tokio::test]
async fn two_thumbs_run_jump_and_slide_either_way_up() {
    let (mut browser, _server) = visit(Device::PHONE, "trial/runway").await;
    for device in [Device::PHONE, Device::PHONE_SIDEWAYS] {
        browser.emulate(device).await;
        let left = browser.locate("[data-key=left]").await;
        let right = browser.locate("[data-key=right]").await;
        let jump = browser.locate("[data-key=jump]").await;
        browser.hold_clock().await;
        browser.touch(&[right]).await;
        assert_eq!(speed(&browser).await, 5.0);
        browser.touch(&[right, jump]).await;
        assert!(browser.frames(12, 60).await.y < GROUND_Y - 100.0);
        assert_eq!(speed(&browser).await, 5.0);

        browser.touch(&[left, jump]).await;
        browser
            .wait_for("document.querySelector('[data-key=left].held')")
            .await;
        assert_eq!(speed(&browser).await, -5.0);
        browser
            .cdp(
                "Input.dispatchTouchEvent",
                json!({ "type": "touchCancel", "touchPoints": [] }),
            )
            .await;
        assert_eq!(
            (speed(&browser).await, browser.state().await.y),
            (0.0, GROUND_Y)
        );

        let view = browser
            .eval("[visualViewport.scale, scrollX, scrollY, String(getSelection())]")
            .await;
        assert_eq!(view, json!([1, 0, 0, ""]));
    }

    // The whole level, by touch alone.
    browser
        .touch(&[browser.locate("[data-key=right]").await])
        .await;
    browser.frames(100, 5).await;
    browser.touch(&[]).await;
    browser.click("Retry").await;
    wait_for_phase(&browser, "ready").await;
}

#[tokio::test]
async fn a_gamepad_works_the_menus_and_the_racer() {
    const A: usize = 0;
    const START: usize = 9;
    const DOWN: usize = 13;
    const UP: usize = 12;
    let (browser, _server) = visit(Device::SMALL, "").await;
    plug_in_gamepad(&browser).await;
    let press = async |button: usize| {
        for pressed in [true, false] {
            browser
                .run(&format!("gamepad.buttons[{button}].pressed = {pressed}"))
                .await;
            browser.frames(1, 60).await;
        }
    };

    press(DOWN).await;
    assert_eq!(
        browser.string("document.activeElement.textContent").await,
        "Race now"
    );
    press(UP).await;
    press(A).await;
    browser.wait_for_screen("solo").await;
    press(A).await;
    let start = browser.wait_for_screen("campaign").await;

    browser.run("gamepad.axes[0] = 1").await;
    let running = browser.frames(10, 60).await;
    press(A).await;
    let jumping = browser.frames(10, 60).await;
    assert!(
        running.x > start.x && jumping.y < running.y - 90.0,
        "{running:?} then {jumping:?}"
    );
    press(START).await;
    assert_eq!(browser.state().await.phase, "paused");
    press(A).await;
    assert_eq!(browser.state().await.phase, "playing");
}

#[tokio::test]
async fn a_gamepad_axis_that_rests_at_one_end_neither_starts_the_run_nor_cancels_the_keyboard() {
    let (browser, _server) = visit(Device::SMALL, "trial/runway").await;
    browser.hold_clock().await;
    plug_in_gamepad(&browser).await;
    browser
        .run("gamepad.mapping = ''; gamepad.axes = [-1, -1]")
        .await;
    assert_eq!(browser.frames(60, 60).await.phase, "ready");
    browser.key_down('d').await;
    assert_eq!(speed(&browser).await, 5.0);
}

#[tokio::test]
async fn a_second_finger_pauses_and_resumes() {
    let (browser, _server) = visit(Device::PHONE_SIDEWAYS, "trial/runway").await;
    let right = browser.locate("[data-key=right]").await;
    browser.touch(&[right]).await;
    wait_for_phase(&browser, "playing").await;
    for (button, phase) in [(".pause-button", "paused"), (".cover .primary", "playing")] {
        let point = browser.locate(button).await;
        browser.tap_while_holding(right, point).await;
        wait_for_phase(&browser, phase).await;
    }
    assert_eq!(speed(&browser).await, 5.0);
}
