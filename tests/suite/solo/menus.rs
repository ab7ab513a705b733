use flagrush_tests::browser::{Device, Key};
use serde_json::json;

use super::visit;

/// The visible controls that have no name, or that stick out of the window sideways.
const FAULTY_CONTROLS: &str =
    "[...document.querySelectorAll('a, button, input, select')].filter(control => {
    const box = control.getBoundingClientRect();
    const isNamed = control.getAttribute('aria-label') || control.textContent.trim();
    return control.checkVisibility() && (!isNamed || box.left < 0 || box.right > innerWidth);
}).map(control => control.outerHTML)";

#[tokio::test]
async fn menus_work_by_keyboard_and_fit_a_phone() {
    let (mut browser, server) = visit(Device::SMALL, "").await;
    browser.press(Key::Enter).await;
    browser.wait_for_screen("solo").await;
    browser.press(Key::Down).await;
    assert_eq!(
        browser
            .string("getComputedStyle(document.activeElement).outlineStyle")
            .await,
        "solid"
    );
    browser.press(Key::Escape).await;
    browser.wait_for_screen("title").await;
    browser.client.back().await.unwrap();
    browser.wait_for_screen("solo").await;

    for device in [Device::PHONE, Device::PHONE_SIDEWAYS] {
        browser.emulate(device).await;
        for address in [
            "#",
            "#solo",
            "#solo/endless",
            "#settings",
            "#3-1",
            "#nowhere",
        ] {
            browser.goto(&server.url(address)).await;
            assert_eq!(
                browser.eval(FAULTY_CONTROLS).await,
                json!([]),
                "at {address}"
            );
        }
    }
    browser
        .wait_for_text("There is no level or page at this address")
        .await;

    let features = json!([{ "name": "prefers-reduced-motion", "value": "reduce" }]);
    browser
        .cdp(
            "Emulation.setEmulatedMedia",
            json!({ "features": features }),
        )
        .await;
    browser.goto(&server.url("#")).await;
    browser.refresh().await;
    assert_eq!(browser.eval("document.getAnimations().length").await, 0);

    // Only Safari on an iPhone has this property.
    browser
        .before_each_load("navigator.standalone = false")
        .await;
    browser.refresh().await;
    browser.click("Install").await;
    browser.wait_for_text("Add to Home Screen").await;
}
