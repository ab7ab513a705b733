//! What "High scores" shows.

use flagrush_tests::browser::{Browser, Device, Key};

use super::*;

/// Whether the player's row and the rows either side of it can all be seen.
const OWN_ROWS_SHOW: &str = "(rows => {
    const own = rows.findIndex(row => row.matches('.own'));
    return own > 0 && rows.slice(own - 1, own + 2).every(row => {
        const box = row.cells[0].getBoundingClientRect();
        return row.contains(document.elementFromPoint(box.x + 5, box.y + box.height / 2));
    });
})([...document.querySelectorAll('tbody tr')])";

async fn expect_ranks(browser: &Browser, ranks: impl Iterator<Item = u32>) {
    let ranks: Vec<String> = ranks.map(|rank| rank.to_string()).collect();
    expect_column(
        browser,
        ".rank-plate",
        &ranks.iter().map(String::as_str).collect::<Vec<_>>(),
    )
    .await;
    browser.wait_for(OWN_ROWS_SHOW).await;
}

#[tokio::test]
async fn the_own_row_stays_in_view_on_every_page_of_a_phone() {
    let (browser, server) = (Browser::on(Device::PHONE).await, dash_server());
    for player in 1..=35 {
        post_dash(&server, player, &format!("Player {player}"), player).await;
    }
    visit_as(&browser, &server, 18, "Player 18", "#scores/dash").await;
    expect_ranks(&browser, (1..=10).chain(17..=19)).await;
    browser.click("Your page").await;
    expect_ranks(&browser, 11..=20).await;
    browser.click("Next page").await;
    expect_ranks(&browser, (17..=19).chain(21..=30)).await;
    browser.press(Key::Enter).await;
    expect_ranks(&browser, (17..=19).chain(31..=35)).await;

    browser.click("Live only").await;
    browser
        .wait_for_text("Nobody has raced this one live")
        .await;
    browser.choose("Board", "World 1 campaign").await;
    browser.wait_for_text("No runs yet").await;
    assert_eq!(browser.address().await, "scores/world-1");
}

#[tokio::test]
async fn names_stay_text_and_records_follow_the_secret() {
    let (browser, server) = (Browser::on(Device::DESKTOP).await, dash_server());
    let names = ["<img src=x>&amp;", "דנה 12", "さくら 🏁", "Sam", "Kim"];
    for (player, name) in (1..).zip(names) {
        post_dash(&server, player, name, player).await;
    }
    visit_as(&browser, &server, 5, "Kim", "#scores/dash").await;
    expect_column(&browser, ".name", &names).await;
    expect_column(&browser, ".tag", &[]).await;
    assert_eq!(
        browser
            .eval("document.querySelectorAll('main img').length")
            .await,
        0
    );

    browser.click("Profile").await;
    browser.fill("Name", &"x".repeat(21)).await;
    browser.wait_for_text("at most 20 characters").await;
    browser
        .wait_for("probe.control('Name').value === 'Kim'")
        .await;
    browser.fill("Name", "\u{202e}Sam ").await;
    browser
        .wait_for("probe.control('Name').value === 'Sam'")
        .await;
    browser.goto(&server.url("#scores/dash")).await;
    expect_column(
        &browser,
        ".name",
        &[names[0], names[1], names[2], "Sam", "Sam"],
    )
    .await;
    expect_column(&browser, ".tag", &["#4", "#5"]).await;
    expect_column(&browser, ".own .rank-plate", &["5"]).await;

    // From the list of boards, arrow keys alone reach the ghost of the player just above.
    browser
        .wait_for("document.activeElement.matches('.board-list [aria-pressed]')")
        .await;
    browser.press(Key::Right).await;
    for _ in 0..names.len() {
        if browser
            .eval("document.activeElement.matches('.watch')")
            .await
            == true
        {
            break;
        }
        browser.press(Key::Right).await;
    }
    browser.press(Key::Enter).await;
    browser.wait_for_screen("replay").await;
}

#[tokio::test]
async fn an_older_version_keeps_its_board_its_replays_and_its_ghosts() {
    let (browser, mut server) = (Browser::start().await, dash_server());
    post_dash(&server, 1, "Old hand", 1).await;
    server.write_level("dash", dash(24));
    server.restart();
    post_dash(&server, 2, "Newcomer", 1).await;

    learn_that_names_are_public(&browser, &server).await;
    browser.goto(&server.url("#scores/dash")).await;
    expect_column(&browser, ".name", &["Newcomer"]).await;
    browser.choose("Version", "Version 1").await;
    browser.click("Watch 1st, Old hand").await;
    browser.wait_for_text("older version").await;
    browser.click("Race it").await;
    browser
        .wait_for_state("state.screen === 'trial' && state.rivals[0]?.name === 'Old hand'")
        .await;
    browser.play(&dash_keys(31)).await;
    browser.wait_for_text("Ghost: Old hand").await;
    browser.wait_for_text("Finish +0.500").await;
    // The record is that of the version that was raced.
    browser.wait_for_text("by Old hand +0.500").await;
    browser.wait_for_text("Saved: 2nd of 2").await;
    assert_eq!(server.api().board("dash").await.total, 1);
}

#[tokio::test]
async fn an_open_board_stays_current_and_keeps_its_page() {
    let (browser, server) = (Browser::start().await, dash_server());
    for player in 1..=11 {
        post_dash(&server, player, &format!("P{player}"), player).await;
    }
    browser.goto(&server.url("#scores/dash")).await;
    browser.click("Next page").await;
    expect_column(&browser, ".name", &["P11"]).await;
    post_dash(&server, 12, "Late", 12).await;
    expect_column(&browser, ".name", &["P11", "Late"]).await;

    browser.click("Watch 12th, Late").await;
    browser.wait_for_screen("replay").await;
    browser.client.back().await.unwrap();
    browser.click("Watch 11th, P11").await;
    browser.wait_for_screen("replay").await;
    browser.click("Back").await;
    expect_column(&browser, ".name", &["P11", "Late"]).await;
    browser.refresh().await;
    expect_column(&browser, ".name", &["P11", "Late"]).await;
}
