//! Rooms through an empty spell, a restart and a crash.

use std::time::Duration;

use flagrush_shared::protocol::{ClientMessage, Intent, Phase, Refusal};
use flagrush_tests::{
    browser::Browser,
    racer::Racer,
    server::{Server, eventually},
};
use sqlx::query_scalar;

use super::{
    choose, choose_cup_of_dashes, code, code_in, dash, get_ready, is_at, join_room, open_room,
    wait_for_row, with_dash,
};

async fn wait_until_stored(server: &Server, json: &str) {
    eventually("the room", async || {
        let count = query_scalar("SELECT count(*) FROM rooms WHERE instr(state, ?)").bind(json);
        count.fetch_one(&mut server.sql().await).await.ok() == Some(1)
    })
    .await;
}

async fn join(server: &Server, player: u32) -> Racer {
    let mut racer = Racer::new(server.port(), code(1), Intent::Join, player);
    (racer.wait_until(|it| it.seat.is_some() || it.refusal.is_some())).await;
    racer
}

#[tokio::test]
async fn a_cup_goes_on_with_its_points_through_a_kill_and_a_tap_on_leave() {
    let (ada, bo) = (Browser::start().await, Browser::start().await);
    let mut server = with_dash().start();
    let link = open_room(&ada, &server.url(""), "Ada").await;
    join_room(&bo, &link, "Bo").await;
    choose_cup_of_dashes(&ada, 2).await;
    get_ready(&ada, &dash(9)).await;
    get_ready(&bo, &dash(0)).await;
    wait_for_row(&bo, ".cup-table", &["1st", "Bo", "15"]).await;

    bo.click("Leave").await;
    bo.wait_for_screen("title").await;
    bo.client.back().await.unwrap();
    wait_for_row(&bo, ".cup-table", &["1st", "Bo", "15"]).await;
    let rows = "document.querySelectorAll('.cup-table li').length";
    assert_eq!(bo.eval(rows).await, 2);

    for player in [&ada, &bo] {
        player
            .wait_for_state("state.screen === 'race' && state.tick > 0")
            .await;
    }
    server.kill();
    ada.wait_for_text("Connection lost").await;
    server.restart();
    for player in [&ada, &bo] {
        player
            .wait_for_text("The cup goes on with race 2 of 2")
            .await;
        wait_for_row(player, ".roster", &["Bo", "15 pts"]).await;
    }
    assert!(ada.shows("End cup").await && !bo.shows("End cup").await);
    get_ready(&ada, &dash(0)).await;
    get_ready(&bo, &dash(9)).await;
    wait_for_row(&ada, ".cup-table", &["1st", "Ada", "42"]).await;
    wait_for_row(&bo, ".cup-table", &["2nd", "Bo", "39"]).await;
}

#[tokio::test]
async fn the_settings_the_host_the_lock_and_the_bans_outlast_a_kill() {
    let mut server = with_dash().start();
    let mut host = Racer::enter(server.port(), code(1), 0).await;
    let (_friend, nuisance) = (join(&server, 1).await, join(&server, 2).await);
    host.send(ClientMessage::Kick(nuisance.session.seat.unwrap()))
        .await;
    host.send(choose("dash")).await;
    host.send(ClientMessage::Lock(true)).await;
    wait_until_stored(&server, r#""locked":true"#).await;
    server.kill();
    server.restart();

    assert_eq!(
        join(&server, 9).await.session.refusal,
        Some(Refusal::Locked)
    );
    assert_eq!(
        join(&server, 2).await.session.refusal,
        Some(Refusal::Kicked)
    );
    let friend = join(&server, 1).await;
    assert_eq!(friend.session.view.rounds[0].name, "Dash");
    assert!(join(&server, 0).await.session.is_host());
}

#[tokio::test]
async fn a_room_that_has_expired_is_gone_from_the_database() {
    let mut server = Server::start();
    drop(Racer::enter(server.port(), code(1), 0).await);
    for (hours_empty, refusal) in [(23, None), (25, Some(Refusal::NoSuchRoom))] {
        assert!(server.terminate().success());
        let age = sqlx::query("UPDATE rooms SET used = unixepoch() - ? * 3600").bind(hours_empty);
        age.execute(&mut server.sql().await).await.unwrap();
        server.restart();
        assert_eq!(join(&server, 0).await.session.refusal, refusal);
    }
    eventually("the room", async || {
        let count = query_scalar("SELECT count(*) FROM rooms");
        count.fetch_one(&mut server.sql().await).await.ok() == Some(0)
    })
    .await;
}

#[tokio::test]
async fn an_empty_room_stops_running_and_its_link_still_works() {
    let server = with_dash().start();
    let mut host = Racer::enter(server.port(), code(1), 0).await;
    host.send(choose("dash")).await;
    host.send(ClientMessage::Start).await;
    host.wait_until(is_at(Phase::Racing)).await;
    drop(host);
    let metrics = async || server.api().get("metrics").await.text();
    eventually("the room", async || {
        metrics().await.contains("flagrush_rooms 0")
    })
    .await;

    let friend = join(&server, 1).await;
    assert_eq!(friend.session.view.rounds[0].name, "Dash");
    assert!(join(&server, 0).await.session.is_host());
}

#[tokio::test]
#[ignore = "long"]
async fn a_host_who_is_gone_for_ten_minutes_has_their_points_and_controls() {
    let ada = Browser::start().await;
    let server = with_dash().start();
    let link = open_room(&ada, &server.url(""), "Ada").await;
    choose_cup_of_dashes(&ada, 2).await;
    let mut watcher = Racer::enter(server.port(), code_in(&link), 1).await;
    watcher.send(ClientMessage::SitOut(true)).await;
    get_ready(&ada, &dash(0)).await;
    wait_for_row(&ada, ".cup-table", &["1st", "Ada", "15"]).await;

    ada.client.goto("about:blank").await.unwrap();
    for _ in 0..600 {
        watcher
            .play(Duration::from_secs(1), &mut |run| run.held())
            .await;
    }
    assert!(watcher.session.is_host());
    ada.goto(&link).await;
    // Someone was there, so the cup went on to its end without her.
    ada.wait_for_text("Another cup?").await;
    wait_for_row(&ada, ".cup-table", &["1st", "Ada", "15"]).await;
    watcher.wait_until(|session| !session.is_host()).await;
}
