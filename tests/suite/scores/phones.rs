//! The title, boards, replays and profile on the smallest screens, and on an iPhone.

use flagrush_tests::browser::Device;

use super::*;

/// The rows of a board that show whole.
const VISIBLE_ROWS: &str = "[...document.querySelectorAll('tbody tr')].filter(row => {
    const box = row.cells[0].getBoundingClientRect();
    return [box.top + 2, box.bottom - 2].every(y => row.contains(document.elementFromPoint(box.x + 5, y)));
}).length";

fn phone(width: u32, height: u32) -> Device {
    Device {
        width,
        height,
        pixel_ratio: 1.0,
        touch: true,
    }
}

async fn expect_usable(browser: &Browser, what: &str) {
    assert_eq!(browser.layout_faults().await, [""; 0], "{what}");
}

#[tokio::test]
async fn every_control_can_be_reached_and_a_board_shows_several_rows() {
    let (mut browser, server) = (Browser::start().await, dash_server());
    for player in 1..=25 {
        post_dash(
            &server,
            player,
            &format!("Simulated player {player}"),
            player,
        )
        .await;
    }
    visit_as(&browser, &server, 18, "Simulated player 18", "").await;
    for (width, height) in [(320, 500), (568, 320), (667, 331)] {
        browser.emulate(phone(width, height)).await;
        browser.goto(&server.url("#")).await;
        browser.wait_for_screen("title").await;
        expect_usable(&browser, "title").await;

        browser.click("High scores").await;
        browser.choose("Board", "Dash").await;
        browser.wait_for_text("of 25").await;
        expect_usable(&browser, "scores").await;
        let rows = browser.eval(VISIBLE_ROWS).await.as_u64().unwrap();
        assert!(rows >= 5, "{rows} rows at {width}x{height}");

        browser.click("Watch 1st, Simulated player 1").await;
        browser.wait_for_screen("replay").await;
        expect_usable(&browser, "replay").await;
        browser.click("Share").await;
        browser.wait_for_text("These links last").await;
        expect_usable(&browser, "share").await;

        browser.goto(&server.url("#profile")).await;
        browser.wait_for_screen("profile").await;
        expect_usable(&browser, "profile").await;
        browser.click("Show code").await;
        browser.wait_for_text("On your other device").await;
        expect_usable(&browser, "code").await;
    }
}

#[tokio::test]
async fn an_iphone_is_told_that_the_app_starts_empty_and_brings_its_records_over() {
    let server = dash_server();
    post_dash(&server, 1, "Ada", 5).await;
    let (safari, app) = (
        Browser::on(phone(320, 500)).await,
        Browser::on(phone(320, 500)).await,
    );
    safari
        .before_each_load("navigator.standalone = false")
        .await;
    visit_as(&safari, &server, 1, "Ada", "").await;
    safari.click("More").await;
    safari.click("Install").await;
    safari.wait_for_text("The app starts empty").await;
    assert!(!safari.shows("Download").await);
    expect_usable(&safari, "install").await;
    safari.click("Show my recovery code").await;
    let code = safari.wait_for("probe.control('Your code')?.value").await;

    app.before_each_load("navigator.standalone = true").await;
    app.goto(&server.url("")).await;
    app.wait_for_text("Bring my records").await;
    expect_usable(&app, "installed").await;
    app.click("Bring my records").await;
    app.wait_for_text("You can switch back").await;
    expect_usable(&app, "recover").await;
    app.fill("Code", code.as_str().unwrap()).await;
    app.wait_for_text("Your records are on this device").await;
    expect_usable(&app, "recovered").await;
    app.goto(&server.url("#trial/dash")).await;
    app.wait_for_state("state.rivals[0]?.name === 'Your best'")
        .await;
}
