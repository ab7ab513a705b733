//! An invite opens its room, however it was passed on and whatever its host did meanwhile.

use flagrush_shared::protocol::{ClientMessage, Presence};
use flagrush_tests::{
    browser::{Browser, Device},
    racer::Racer,
    server::{Server, courses},
};
use serde_json::json;

use super::{choose_course, code, code_in, open_room, wait_for_row, with_dash};

#[tokio::test]
async fn links_open_as_chat_apps_pass_them_on() {
    let player = Browser::start().await;
    let odd_level = courses::flat("Odd one", 20);
    let server = with_dash().level("Go (2)!", odd_level).start();
    let _host = Racer::enter(server.port(), code(0), 1).await;
    let run = server.api().player(2);
    let run = run.post_run("dash", "Bo", &courses::plain_keys(0)).await;
    let replay = format!(
        "replay/{}",
        run.json::<serde_json::Value>()["run"].as_str().unwrap()
    );

    for (path, screen, address) in [
        ("#room/BBBBB.", "lobby", "room/BBBBB"),
        ("#room/BBBBB?utm_source=x", "lobby", "room/BBBBB"),
        ("?fbclid=x#room/bbbbb),", "lobby", "room/BBBBB"),
        ("%23room/BBBBB", "lobby", "room/BBBBB"),
        ("#room/ＢＢＢＢＢ", "lobby", "room/BBBBB"),
        ("#trial/1-2.", "trial", "trial/1-2"),
        ("#trial/Go%20(2)!", "trial", "trial/Go%20(2)!"),
        ("#trial/Go%20(2)!?utm_source=x", "trial", "trial/Go%20(2)!"),
        (&format!("#{replay}!"), "replay", &replay),
    ] {
        player.client.goto("about:blank").await.unwrap();
        player.goto(&server.url(path)).await;
        player.wait_for_screen(screen).await;
        let hash = json!(format!("#{address}"));
        player.wait_for(&format!("location.hash === {hash}")).await;
    }

    player.goto(&server.url("#")).await;
    player.click("More").await;
    player.click("Join by code").await;
    player.fill("Room code", "hello").await;
    player.wait_for_text("That is not a room code").await;
    let message = format!("Race me at {}. Now!", server.url("#room/BBBBB"));
    player.fill("Room code", &message).await;
    wait_for_row(&player, ".roster", &["Racer 1"]).await;
}

#[tokio::test]
async fn a_host_who_goes_back_and_forward_finds_the_room_and_its_controls() {
    let ada = Browser::start().await;
    let server = with_dash().start();
    let link = open_room(&ada, &server.url(""), "Ada").await;
    choose_course(&ada, "Dash").await;
    ada.wait_for_text("One race").await;
    ada.client.back().await.unwrap();
    ada.wait_for_screen("title").await;

    // A friend follows the link meanwhile, is ready, and is made host for now.
    let mut friend = Racer::enter(server.port(), code_in(&link), 1).await;
    friend.send(ClientMessage::Ready(true)).await;
    friend.wait_until(|session| session.is_host()).await;
    assert_eq!(friend.session.view.members[0].presence, Presence::Away);

    ada.client.forward().await.unwrap();
    friend.wait_until(|session| !session.is_host()).await;
    ada.wait_for_text("Change course").await;
    ada.wait_for_text("One race").await;
    ada.refresh().await;
    wait_for_row(&ada, ".roster", &["Racer 1", "Ready"]).await;
    assert_eq!(ada.state().await.screen, "lobby");
}

#[tokio::test]
async fn a_phone_is_kept_awake_and_offered_its_share_sheet() {
    let flags = ["--host-resolver-rules=MAP party.test 127.0.0.1".to_owned()];
    let ada = Browser::with_flags(Device::PHONE, &flags).await;
    // Headless Chromium has neither a screen nor a share sheet.
    ada.before_each_load(
        "window.locks = 0;
        Object.defineProperty(navigator, 'wakeLock', { value: {
            request: async () => (locks++, { release: async () => locks-- }) } });
        navigator.share = async data => { window.shared = data.url; }",
    )
    .await;
    let server = Server::start();
    let url = server.url("").replace("127.0.0.1", "party.test");
    let link = open_room(&ada, &url, "Ada").await;
    ada.wait_for("locks === 1").await;
    ada.click("Send the invite").await;
    assert_eq!(ada.wait_for("window.shared").await, link);
    ada.click("Leave").await;
    ada.wait_for("locks === 0").await;
}
