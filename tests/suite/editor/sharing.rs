//! From a blank level to a race on it.

use std::sync::Arc;

use flagrush_shared::run::Run;
use flagrush_shared::search::{Route, solve};
use flagrush_tests::browser::{Browser, Device, Key};
use flagrush_tests::server::Server;

use super::desk::Desk;

#[tokio::test]
async fn a_level_is_drawn_flagged_repaired_published_and_raced() {
    let (author, server) = Desk::open(Device::SMALL).await;
    author.click("Whole flagpole").await;
    author.drag("left", (20, 12), (20, 12)).await;
    author.click("Whole pipe").await;
    author.drag("left", (8, 11), (8, 11)).await;
    author.click("Stone").await;
    author.drag("left", (14, 4), (14, 12)).await;
    author.wait_for_text("No route found").await;
    author.click("Publish").await;
    author.wait_for_text("This wall is four tiles high").await;
    author.click("The checker gets no further than this").await;
    author.press(Key::Home).await;

    author.drag("right", (14, 4), (14, 10)).await;
    author.wait_for_text("Finishable").await;
    assert_eq!(author.saved_row((7, 11), 14).await, ".<>....=.....|");
    author.click("Publish").await;
    author.wait_for_text("will see your name").await;
    author.fill("Level name", "Low Wall").await;
    author.click("Publish now").await;
    author.wait_for_screen("level").await;
    let link = author.wait_for("probe.control('Link')?.value").await;
    let start = Run::race(Arc::new(author.saved().await.check().unwrap()));
    let route = solve(&start).unwrap();
    let time_ms = Route::played(&start, route.clone()).unwrap().time_ms;
    let time = format!("{}.{:03}", time_ms / 1000, time_ms % 1000);

    let guest = Browser::start().await;
    author.click("Race friends").await;
    author.wait_for_screen("lobby").await;
    guest
        .goto(&server.url(&format!("#{}", author.address().await)))
        .await;
    guest.wait_for_text("Low Wall").await;
    for racer in [&author.0, &guest] {
        racer.play_live("race", &route).await;
        racer.click("Ready").await;
    }
    for racer in [&author.0, &guest] {
        racer.wait_for_screen("results").await;
        racer.wait_for_text(&time).await;
    }

    guest.goto(&server.url("#levels")).await;
    guest.click("Low Wall").await;
    guest
        .wait_for("document.querySelector('.showcase .note .name')")
        .await;
    guest
        .wait_for("document.querySelectorAll('.standings tbody tr').length === 2")
        .await;
    guest
        .wait_for("document.querySelectorAll('.medals li').length === 4")
        .await;
    assert_eq!(guest.eval("location.href").await, link);
    assert!(!guest.shows("Remove").await);

    author.goto(link.as_str().unwrap()).await;
    author.click("Remove").await;
    author.click("Remove").await;
    author.wait_for_text("Nobody has published one yet").await;
    guest.refresh().await;
    guest.wait_for_text("no such level").await;
}

#[tokio::test]
async fn publish_says_why_it_cannot() {
    let browser = Browser::start().await;
    let mut server = Server::builder().args(&["--no-publishing"]).start();
    browser.goto(&server.url("#levels")).await;
    browser.wait_for_text("Nobody has published one yet").await;
    browser.click("Make a level").await;
    browser.click("Publish").await;
    browser.wait_for_text("turned publishing off").await;

    server.kill();
    browser.goto(&server.url("#levels")).await;
    browser.wait_for_text("cannot be reached").await;
    server.restart();
    browser.wait_for_text("Nobody has published one yet").await;
}
