//! Rooms behind a proxy and on plain http, and what a page says when it cannot get in.

use flagrush_shared::protocol::{ClientMessage, RoomCode, time::MAX_TRAIL_TICKS};
use flagrush_tests::{
    browser::{Browser, Device},
    proxy::Nginx,
    racer::Racer,
    server::Server,
};

use super::{choose_course, dash, get_ready, open_room, time, wait_for_row, with_dash};

#[tokio::test]
async fn a_race_works_behind_nginx_with_tls_in_a_folder() {
    let player = Browser::with_flags(Device::SMALL, &["--ignore-certificate-errors".into()]).await;
    let server = with_dash().start();
    let nginx = Nginx::start(&server, true);
    let link = open_room(&player, &nginx.url(""), "Ada").await;
    assert!(
        link.starts_with("https://") && link.contains("/games/flagrush/#room/"),
        "{link}"
    );
    choose_course(&player, "Dash").await;
    get_ready(&player, &dash(0)).await;
    wait_for_row(&player, ".race-table", &["Ada", &time("dash", &dash(0))]).await;
}

#[tokio::test]
async fn on_plain_http_the_invite_can_be_copied_and_refusals_offer_a_way_on() {
    let flags = ["--host-resolver-rules=MAP party.test 127.0.0.1".to_owned()];
    let player = Browser::with_flags(Device::SMALL, &flags).await;
    let server = Server::start();
    let url = server.url("").replace("127.0.0.1", "party.test");
    let link = open_room(&player, &url, "Ada").await;
    assert_eq!(player.eval("isSecureContext").await, false);
    assert!(link.starts_with(&url) && !player.shows("only on this computer").await);
    player
        .wait_for("document.querySelector('.qr').naturalWidth > 0")
        .await;
    player.click("Copy").await;
    player
        .wait_for(&format!(
            "document.activeElement.selectionEnd === {} || probe.shows('Copied')",
            link.len()
        ))
        .await;

    player.goto(&format!("{url}#room/BBBBB")).await;
    player.wait_for_text("No room has this code").await;

    let code = RoomCode::parse("CCCCC").unwrap();
    let mut host = Racer::enter(server.port(), code, 1).await;
    host.send(ClientMessage::Lock(true)).await;
    host.wait_until(|session| session.view.locked).await;
    player.goto(&format!("{url}#room/ccccc")).await;
    player.wait_for_text("The host has locked this room").await;
    player.click("Open a new room").await;
    player.wait_for_screen("lobby").await;
}

#[tokio::test]
async fn a_tab_without_frames_keeps_in_step_and_an_old_page_reloads_once() {
    let player = Browser::start().await;
    let server = Server::start();
    open_room(&player, &server.url(""), "Ada").await;
    player.run("window.requestAnimationFrame = () => 0").await;
    let tick = player.state().await.tick + MAX_TRAIL_TICKS + 60;
    assert_eq!(
        player
            .wait_for_state(&format!("state.tick > {tick}"))
            .await
            .corrections,
        0
    );

    let of_another_release = "sessionStorage.loads = 1 + Number(sessionStorage.loads ?? 0);
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function () { send.call(this, Uint8Array.of(0, 0)); }";
    player.before_each_load(of_another_release).await;
    player.run("setTimeout(() => location.reload())").await;
    player
        .wait_for("sessionStorage.loads === '2' && probe.shows('The game has been updated')")
        .await;
}
