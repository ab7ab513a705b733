//! The daily run and its board.

use flagrush_tests::server::courses::today;

use super::*;

async fn post_idle(server: &Server, player: u32, name: &str, day: u32) {
    post(
        server,
        player,
        name,
        format!("mode: endless\nseed: {day}\n9000 -"),
    )
    .await;
}

/// Keys that survive for a while, and then stand idle.
fn decent_run(day: u32) -> Tape {
    let mut tape = search::survive(&Run::new(Course::Endless(day)), 400).unwrap();
    tape.hold(Keys::NONE, 9000);
    tape
}

#[tokio::test]
async fn the_daily_is_the_servers_whatever_the_devices_date() {
    let (today, browser, server) = (today().await, Browser::start().await, Server::start());
    post_idle(&server, 1, "Yoko", today - 1).await;
    post_idle(&server, 2, "Rival", today).await;
    browser
        .before_each_load("{ const now = Date.now; Date.now = () => now() - 86400000; }")
        .await;

    browser.goto(&server.url("#daily")).await;
    browser.wait_for_screen("daily").await;
    let tape = decent_run(today);
    browser.play(&tape).await;
    browser.click("Post").await;
    browser.wait_for_text("Saved: 1st of 2").await;

    browser.goto(&server.url("#scores/daily")).await;
    browser.refresh().await;
    browser
        .wait_for("document.querySelector('.winners')?.textContent.includes('Yoko')")
        .await;
    let score = Run::replay(Course::Endless(today), &tape).score();
    expect_column(&browser, ".own .result", &[&score.to_string()]).await;
    browser.click("Race 2nd, Rival").await;
    browser
        .wait_for_state("state.screen === 'daily' && state.rivals[0]?.name === 'Rival'")
        .await;
}

#[tokio::test]
async fn beating_ones_own_daily_ghost_makes_the_new_best_the_ghost() {
    let (today, server) = (today().await, Server::start());
    post_idle(&server, 1, "Ada", today).await;
    let browser = device_of(&server, 1, "Ada").await;
    browser.goto(&server.url("#scores/daily")).await;
    browser
        .wait_for(&format!("localStorage['flagrush.best.daily-{today}']"))
        .await;
    browser.click("Race 1st, Ada").await;
    browser
        .wait_for_state("state.rivals[0]?.name === 'Ada'")
        .await;
    browser.play(&decent_run(today)).await;
    browser.wait_for_text("Saved: 1st of 1").await;

    let races_best = "state.rivals[0]?.name === 'Your best'";
    browser.click("Run again").await;
    browser.wait_for_state(races_best).await;
    browser.refresh().await;
    browser.wait_for_state(races_best).await;
    assert!(!browser.shows("no ghost").await);
}
