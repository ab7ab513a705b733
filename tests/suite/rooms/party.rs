//! A party as its players see it.

use flagrush_shared::{
    keys::Tape,
    protocol::{ClientMessage, Phase},
};
use flagrush_tests::{
    browser::{Browser, Device},
    racer::Racer,
    server::courses,
};

use super::{
    change_settings, choose_course, choose_cup_of_dashes, code_in, dash, get_ready, is_at,
    join_room, open_room, time, wait_for_row, with_dash,
};

#[tokio::test]
async fn a_head_start_makes_a_photo_finish_and_a_watcher_can_join_in() {
    let (ada, bo) = (Browser::start().await, Browser::on(Device::PHONE).await);
    let server = with_dash().start();
    let link = open_room(&ada, &server.url(""), "Ada").await;
    join_room(&bo, &link, "Bo").await;
    choose_cup_of_dashes(&ada, 3).await;
    change_settings(&ada, &["Party"]).await;
    let mut watcher = Racer::enter(server.port(), code_in(&link), 7).await;
    watcher.send(ClientMessage::SitOut(true)).await;
    get_ready(&ada, &dash(0)).await;
    get_ready(&bo, &dash(120)).await;
    wait_for_row(&bo, ".race-table", &["2nd", "Bo", "+2.000", "+12"]).await;
    watcher.send(ClientMessage::Emote(1)).await;
    wait_for_row(&bo, ".emote-feed", &["Racer 7"]).await;

    // Bo is 2 s slower, so Ada's gate opens 1.5 s later.
    get_ready(&ada, &dash(0)).await;
    get_ready(&bo, &dash(87)).await;
    ada.wait_for_text("your gate opens 1.5 s after the first")
        .await;
    ada.wait_for_text("Photo finish Bo by 0.050 s").await;
    wait_for_row(
        &ada,
        ".race-table",
        &["2nd", "Ada", &time("dash", &dash(0)), "+0.050"],
    )
    .await;

    change_settings(&bo, &["Sit out"]).await;
    bo.click("Rejoin").await;
    bo.wait_for("probe.control('Ready')").await;
    for button in ["Settings", "Back to the lobby", "Cancel"] {
        ada.click(button).await;
    }
    assert_ne!(bo.state().await.screen, "lobby");
    for button in ["Settings", "Back to the lobby", "End it"] {
        ada.click(button).await;
    }
    watcher.wait_until(is_at(Phase::Lobby)).await;
}

#[tokio::test]
async fn a_helped_run_says_why_it_is_on_no_board_and_cannot_be_uploaded() {
    let ada = Browser::start().await;
    let server = with_dash().level("long", courses::flat("Long", 30)).start();
    ada.goto(&server.url("#room/new/long")).await;
    ada.wait_for_text("Long One race").await;
    let helped = "100 R\n1 B\n600 R";
    get_ready(&ada, &Tape::parse(helped).unwrap()).await;
    ada.wait_for_text("A safe respawn helped you").await;
    assert_eq!(server.api().board("long").await.total, 0);

    let post = async |keys| {
        server
            .api()
            .player(1)
            .post_run("long", "Cy", &format!("mode: party\n{keys}"))
            .await
    };
    post(helped).await.assert_refused(422, "helped");
    post("600 R").await.assert_ok();
    assert_eq!(server.api().board("long").await.total, 1);
}

#[tokio::test]
async fn an_open_evening_races_the_course_that_is_voted_for() {
    let ada = Browser::start().await;
    let server = with_dash().start();
    open_room(&ada, &server.url(""), "Ada").await;
    choose_course(&ada, "Open evening").await;
    let name = ada
        .wait_for("document.querySelector('.ballot > :last-child .name')?.textContent")
        .await;
    ada.click(name.as_str().unwrap()).await;
    ada.wait_for_text("1 vote").await;
    ada.click("Ready").await;
    ada.wait_for_text(&format!("Race 1 {}", name.as_str().unwrap()))
        .await;
}
