//! Recovery codes.

use flagrush_shared::protocol::api::PublishedLevel;

use super::*;

async fn enter_code(browser: &Browser, server: &Server, code: &str) {
    browser.goto(&server.url("#profile")).await;
    browser.click("Enter a code").await;
    browser.fill("Code", code).await;
    browser
        .wait_for_text("Your records are on this device")
        .await;
}

#[tokio::test]
async fn a_code_works_before_the_first_posted_run() {
    let server = dash_server();
    let (first, second) = (Browser::start().await, Browser::start().await);
    visit_as(&first, &server, 1, "Ada", "#profile").await;
    first.click("Show code").await;
    first.wait_for_text("On your other device").await;
    let code = first.string("probe.control('Your code').value").await;
    enter_code(&second, &server, &code).await;
    expect_name(&second, "Ada").await;
}

#[tokio::test]
async fn a_code_brings_its_own_bests_and_sets_the_former_players_aside() {
    let (browser, server) = (Browser::start().await, dash_server());
    let ada_ms = post_dash(&server, 1, "Ada", 60).await.time_ms;
    let level = json!({ "text": dash(30), "keys": dash_keys(1).to_string() });
    let level: PublishedLevel = server
        .api()
        .player(3)
        .post("api/levels", level)
        .await
        .json();
    post(
        &server,
        1,
        "Ada",
        format!("level: {}\n{}", level.id, dash_keys(7)),
    )
    .await;

    visit_as(&browser, &server, 2, "Bob", "").await;
    run_trial(&browser, &server, "dash", &dash_keys(5)).await;
    browser.wait_for_text("Post your run?").await;
    enter_code(&browser, &server, &secret(1)).await;

    browser
        .goto(&server.url(&format!("#trial/{}", level.id)))
        .await;
    browser
        .wait_for_state("state.rivals[0]?.name === 'Your best'")
        .await;
    learn_that_names_are_public(&browser, &server).await;
    run_trial(&browser, &server, "dash", &dash_keys(90)).await;
    browser
        .wait_for_text(&format!("Your best: {}", seconds(ada_ms)))
        .await;
    browser.wait_for_text("Saved. Your best is still").await;
    let board = server.api().board("dash").await;
    assert_eq!(
        (board.total, board.entries[0].time_ms),
        (1, ada_ms),
        "Bob's run is not Ada's"
    );

    browser.goto(&server.url("#profile")).await;
    browser.click("Switch back").await;
    expect_name(&browser, "Bob").await;
    browser.goto(&server.url("#scores/dash")).await;
    browser.click("Post").await;
    expect_column(&browser, ".name", &["Bob", "Ada"]).await;
}
