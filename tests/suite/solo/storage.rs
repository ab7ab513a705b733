use flagrush_tests::browser::{Browser, Device};

use super::helpers::{until, visit, winning_keys, world};

/// Clears 1-1, which saves the campaign and unlocks 1-2, and finds both in the menu.
async fn assert_plays_and_warns(browser: &Browser) {
    browser.refresh().await;
    browser.wait_for_screen("campaign").await;
    let course = world(1);
    browser
        .play(&until(&course, &winning_keys(&course), |run| {
            run.interlude().is_some()
        }))
        .await;
    browser.wait_for_text("Progress is not being saved").await;
    browser.click("Menu").await;
    browser.wait_for_text("Continue at 1-2").await;
    browser.run("location.hash = '1-1'").await;
}

#[tokio::test]
async fn unreadable_full_or_blocked_storage_does_not_stop_the_game() {
    let (browser, _server) = visit(Device::SMALL, "1-1").await;
    let unreadable = [
        ("flagrush.player", "{not json"),
        (
            "flagrush.progress",
            r#"{"version":99,"data":{"unlocked":[]}}"#,
        ),
        ("flagrush.campaign-1", r#"{"version":1,"data":7}"#),
    ];
    for (name, text) in unreadable {
        browser
            .run(&format!("localStorage['{name}'] = '{text}'"))
            .await;
    }
    assert_plays_and_warns(&browser).await;
    for (name, text) in unreadable {
        assert_eq!(
            browser.string(&format!("localStorage['{name}']")).await,
            text
        );
    }

    let fill = "localStorage.clear();
        for (let size = 1 << 22; size > 0; size >>= 1) {
            try { localStorage.filler = (localStorage.filler ?? '') + 'x'.repeat(size) } catch {}
        }";
    browser.run(fill).await;
    assert_plays_and_warns(&browser).await;

    let block = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })";
    browser.before_each_load(block).await;
    assert_plays_and_warns(&browser).await;
}

#[tokio::test]
async fn a_campaign_saved_on_levels_that_have_changed_is_explained() {
    let (browser, _server) = visit(Device::SMALL, "").await;
    let keys = "mode: campaign\nlevel: 1-1\nversion: 0123456789abcdef\n60 R\n";
    let saved = serde_json::json!({ "version": 1, "data": keys });
    browser
        .run(&format!(
            "localStorage['flagrush.campaign-1'] = JSON.stringify({saved})"
        ))
        .await;
    browser.click("Play solo").await;
    browser.wait_for_text("These levels have changed").await;
    assert!(browser.shows("Start campaign").await);
}
