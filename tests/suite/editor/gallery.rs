//! More levels.

use flagrush_shared::protocol::api::PublishedLevel;
use flagrush_tests::browser::{Browser, Device};
use flagrush_tests::server::Server;
use flagrush_tests::server::courses::{flat, plain_keys};
use serde_json::json;

const SCROLL: &str = "document.querySelector('.page-body').scrollTop";

async fn expect_first_card(browser: &Browser, name: &str) {
    let first = "document.querySelector('.gallery .name')?.textContent";
    browser
        .wait_for(&format!("{first} === {}", json!(name)))
        .await;
}

#[tokio::test]
async fn an_empty_gallery_offers_tracks() {
    let (browser, server) = (Browser::start().await, Server::start());
    browser.goto(&server.url("")).await;
    browser.click("More").await;
    browser.click("More levels").await;
    browser.click("Today's track").await;
    browser.wait_for_screen("track").await;
}

#[tokio::test]
async fn a_visitor_searches_and_sorts_and_comes_back_to_the_same_place() {
    let (browser, server) = (Browser::on(Device::SMALLEST_PHONE).await, Server::start());
    for number in 1..=24 {
        let (author, name) = [(1, "Ada"), (2, "Bo")][number % 2];
        let text = flat(&format!("Dash {number:02}"), 20 + number);
        let api = server.api().player(author);
        let level = json!({ "text": text, "keys": "400 R", "name": name });
        let level: PublishedLevel = api.post("api/levels", level).await.json();
        if number == 5 {
            api.post_run(&level.id, name, &plain_keys(1))
                .await
                .assert_ok();
        }
    }
    browser.goto(&server.url("#levels")).await;
    expect_first_card(&browser, "Dash 24").await;
    browser.click("Most finished").await;
    expect_first_card(&browser, "Dash 05").await;
    browser.wait_for_text("1 finisher").await;
    assert_eq!(browser.layout_faults().await, [""; 0]);
    browser.click("Next").await;
    expect_first_card(&browser, "Dash 13").await;

    let (x, y) = browser.locate(".gallery > :nth-child(11)").await;
    let scroll = browser.wait_for(SCROLL).await;
    let is_back =
        format!("{SCROLL} === {scroll} && document.activeElement.textContent.includes('Dash 02')");
    browser.click_at(x, y).await;
    browser.wait_for_screen("level").await;
    browser.click("Back").await;
    browser.wait_for(&is_back).await;
    browser.click_at(x, y).await;
    browser.click("Play").await;
    browser.wait_for_text("by Ada The clock starts").await;
    browser.run("history.go(-2)").await;
    browser.wait_for_screen("levels").await;
    browser.wait_for(&is_back).await;

    browser.fill("Search", "dash 2").await;
    expect_first_card(&browser, "Dash 24").await;
    browser.refresh().await;
    browser
        .wait_for("document.querySelectorAll('.gallery > *').length === 5")
        .await;
    browser.fill("Search", "nobody").await;
    browser.wait_for_text("No level or author has that").await;
}
