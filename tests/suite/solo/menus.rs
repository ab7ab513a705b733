use flagrush_tests::browser::{Device, Key};
use serde_json::json;

use super::helpers::visit;

#[tokio::test]
async fn menus_work_by_keyboard_and_suit_the_device() {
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

    browser.goto(&server.url("#nowhere")).await;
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

    browser.emulate(Device::PHONE).await;
    // Only Safari on an iPhone has this property.
    browser
        .before_each_load("navigator.standalone = false")
        .await;
    browser.refresh().await;
    browser.click("More").await;
    browser.click("Install").await;
    browser.wait_for_text("Add to Home Screen").await;
}
