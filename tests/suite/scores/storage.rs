//! `storage.json` is what the first release keeps in a browser. Every later one must open it, so
//! a new format gets a new sample beside it. Its campaign names no version, so that it does not
//! pin World 1's levels.

use flagrush_tests::browser::Browser;

use super::*;

const SAMPLE: &str = include_str!("storage.json");

#[tokio::test]
async fn the_first_releases_storage_opens_whole() {
    let (browser, server) = (Browser::start().await, dash_server());
    let restore = "localStorage[item] ??= JSON.stringify(value)";
    browser
        .before_each_load(&format!(
            "for (const [item, value] of Object.entries({SAMPLE})) {restore}"
        ))
        .await;

    browser.goto(&server.url("#scores/dash")).await;
    expect_column(&browser, ".own .name", &["Ada Żółć"]).await;
    expect_column(&browser, ".result", &["1.796"]).await;
    browser.click("2 unsaved").await;
    browser.wait_for_text("2.196").await;
    browser
        .wait_for_text("Refused because the keys do not reach the flagpole")
        .await;

    let screens = [
        (
            "trial/dash",
            "flagrush.state().rivals[0]?.name === 'Your best'",
        ),
        ("solo/endless", "probe.shows('Best 16')"),
        (
            "solo/1",
            "probe.shows('Continue at 1-1') && document.querySelector('.campaign :disabled').textContent === '1-3'",
        ),
        (
            "1-1",
            "document.querySelector('.gauge.lives')?.textContent === '2'",
        ),
        ("editor", "document.body.textContent.includes('Lone block')"),
        (
            "profile",
            "probe.control('Ask before posting').checked && probe.control('Violet pirate').ariaPressed",
        ),
        (
            "settings",
            "probe.control('Mute').checked && probe.control('Reduce motion').checked",
        ),
        (
            "settings",
            "probe.control('Music').value === '3' && probe.shows('Jump Z')",
        ),
    ];
    for (address, condition) in screens {
        browser.goto(&server.url(&format!("#{address}"))).await;
        browser.wait_for(condition).await;
        assert!(
            !browser.shows("not being saved").await,
            "#{address} met an item that it cannot read"
        );
    }
}
