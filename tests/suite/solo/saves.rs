//! No saved campaign is replaced unasked.

use flagrush_tests::browser::{Browser, Device};

use super::helpers::{first_level_keys, giving_up, visit, wait_for_phase, winning_keys, world};

async fn saved(browser: &Browser, world: u8) -> String {
    browser
        .string(&format!("localStorage['flagrush.campaign-{world}'] ?? ''"))
        .await
}

#[tokio::test]
async fn next_world_asks_about_the_campaign_saved_there() {
    let (browser, server) = visit(Device::SMALL, "2-1").await;
    browser.play(&first_level_keys(2)).await;
    let before = saved(&browser, 2).await;
    browser.goto(&server.url("#1-1")).await;
    browser.play(&winning_keys(&world(1))).await;
    browser.click("Next world").await;
    browser
        .wait_for_text("This ends your campaign at 2-2")
        .await;
    browser.click("Continue at 2-2").await;
    wait_for_phase(&browser, "ready").await;
    assert_eq!(browser.address().await, "2-2");
    assert_eq!(saved(&browser, 2).await, before);
}

#[tokio::test]
async fn a_campaign_opened_by_address_leaves_the_saved_one_alone() {
    let (browser, server) = visit(Device::SMALL, "1-1").await;
    browser.play(&first_level_keys(1)).await;
    let before = saved(&browser, 1).await;

    browser.goto(&server.url("#1-4")).await;
    browser
        .wait_for_text("not being saved, to keep your campaign at 1-2")
        .await;
    browser.play(&giving_up(3)).await;
    browser.click("Play again").await;
    browser.click("Cancel").await;
    assert_eq!(saved(&browser, 1).await, before);

    browser.click("Play again").await;
    browser.click("Start again").await;
    wait_for_phase(&browser, "ready").await;
    assert_eq!(saved(&browser, 1).await, "");
    assert!(!browser.shows("not being saved").await);
}

#[tokio::test]
async fn a_tab_left_open_asks_before_replacing_what_another_has_saved() {
    let (browser, server) = visit(Device::SMALL, "1-1").await;
    let first_tab = browser.client.window().await.unwrap();
    let second_tab = browser.client.new_window(true).await.unwrap().handle;
    browser.client.switch_to_window(second_tab).await.unwrap();
    browser.goto(&server.url("#1-3")).await;
    browser.play_ticks(&giving_up(1)).await;
    let other = saved(&browser, 1).await;
    assert!(other.contains("level: 1-3"), "{other}");

    browser.client.switch_to_window(first_tab).await.unwrap();
    browser
        .wait_for("localStorage['flagrush.campaign-1']")
        .await;
    browser.play(&first_level_keys(1)).await;
    assert_eq!(saved(&browser, 1).await, other);
    browser.click("Save this one instead").await;
    browser.click("Menu").await;
    browser.wait_for_text("Continue at 1-2").await;
}
