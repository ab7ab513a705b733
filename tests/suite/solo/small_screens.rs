//! Every screen works from 320×500 and 568×320 up.

use flagrush_shared::level::Catalog;

use super::helpers::{first_level_keys, giving_up, run_to_results, winning_keys, world};
use crate::tour::Tour;

const BUTTONS: &str = ".results > .row";

#[tokio::test]
async fn solo_games() {
    let mut tour = Tour::start().await;
    let route = Catalog::built_in()
        .get("1-1")
        .unwrap()
        .route
        .clone()
        .unwrap();
    tour.go("#trial/1-1", "The clock starts").await;
    tour.check("trial", &[]).await;
    tour.browser.play(&route).await;
    tour.browser.wait_for_text("Post your run?").await;
    tour.check("trial-results", &[".figure", ".posting", BUTTONS])
        .await;

    tour.go("#daily", "Jump to start").await;
    tour.browser.click_at(100.0, 200.0).await;
    run_to_results(&tour.browser).await;
    tour.browser.frames(6, 6).await;
    tour.check("daily-results", &[".figure", ".posting", BUTTONS])
        .await;

    tour.go("#3-1", "3-1").await;
    tour.check("campaign", &[]).await;
    tour.browser.click("Pause").await;
    tour.check("pause", &[]).await;
    tour.browser.click("Resume").await;
    tour.browser.play(&winning_keys(&world(3))).await;
    tour.check("victory", &[".figure", ".posting", BUTTONS])
        .await;

    tour.go("#2-3", "2-3").await;
    tour.browser.play_ticks(&giving_up(1)).await;
    tour.go("#2-1", "not being saved").await;
    tour.check("unsaved", &[]).await;
    tour.browser.play(&first_level_keys(2)).await;
    tour.check("cleared", &[".save-offer", BUTTONS]).await;
    tour.browser.click("Menu").await;
    tour.browser.click("2-1").await;
    tour.check("start-again", &[]).await;
    tour.finish();
}

#[tokio::test]
async fn menus_boards_and_the_editor() {
    let mut tour = Tour::start().await;
    tour.go("#profile", "Name").await;
    tour.browser.fill("Name", &"W".repeat(20)).await;
    // The app installed on an iPhone gets one more button on the title screen.
    tour.browser
        .before_each_load("navigator.standalone = true")
        .await;
    tour.browser.refresh().await;
    tour.go("#", "Bring my records").await;
    tour.check("title-installed", &[]).await;
    tour.browser
        .before_each_load("navigator.standalone = false")
        .await;
    tour.browser.refresh().await;
    for (name, address, text) in [
        ("title", "#", "Race friends"),
        ("solo", "#solo", "Start campaign"),
        ("solo-tracks", "#solo/tracks", "Other tracks"),
        ("track", "#track", "No runs yet"),
        ("solo-endless", "#solo/endless", "Daily run"),
        ("settings", "#settings", "Reset keys"),
        ("profile", "#profile", "Back"),
        ("levels", "#levels", "try a track"),
        ("not-found", "#nowhere", "Main menu"),
    ] {
        tour.go(address, text).await;
        tour.check(name, &[]).await;
    }

    tour.go("#", "Race friends").await;
    tour.browser.click("More").await;
    tour.check("title-more", &[]).await;

    let keys = winning_keys(&world(1));
    tour.go("#1-1", "1-1").await;
    tour.browser.play(&keys).await;
    tour.browser.wait_for_text("1st of 1").await;
    tour.browser.click("Watch").await;
    tour.browser.wait_for_screen("replay").await;
    tour.check("replay", &[]).await;
    tour.go("#scores/world-1", "High scores").await;
    tour.browser.locate("tbody tr").await;
    tour.check("scores", &[]).await;
    tour.go("#level/1-1", "Overworld").await;
    tour.check("level", &[]).await;
    tour.go("#editor", "").await;
    tour.browser.wait_for_screen("editor").await;
    tour.check("editor", &[]).await;
    tour.finish();
}

#[tokio::test]
async fn rooms() {
    let mut tour = Tour::start().await;
    tour.go("#room", "Ready").await;
    tour.check("lobby", &[]).await;
    tour.go("#room/nowhere", "room").await;
    tour.check("no-room", &[]).await;

    tour.go("#bots/1-1", "").await;
    tour.browser.wait_for_state("state.screen === 'race'").await;
    tour.check("countdown", &[]).await;
    tour.browser.frames(25, 5).await;
    tour.check("race", &[]).await;
    for _ in 0..20 {
        if tour.browser.frames(50, 5).await.screen == "results" {
            break;
        }
    }
    tour.browser.wait_for_screen("results").await;
    tour.check("race-results", &[]).await;
    tour.finish();
}
