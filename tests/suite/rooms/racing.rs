//! Two browsers race each other.

use std::time::Duration;

use fantoccini::key::Key;
use flagrush_shared::{
    keys::Tape,
    prediction::Session,
    protocol::{ClientMessage, Phase, time::SECOND},
    run::Run,
    search,
};
use flagrush_tests::{
    browser::Browser,
    proxy::Delay,
    racer::Racer,
    server::{Server, courses},
};
use serde_json::json;

use super::{
    change_settings, choose_course, code_in, dash, get_ready, is_at, join_room, open_room, route,
    time, wait_for_row, with_dash,
};

async fn two_browsers() -> (Browser, Browser) {
    (Browser::start().await, Browser::start().await)
}

/// Races Ada, the host, against Bo, and checks that both see both times as they are offline.
async fn duel(ada: &Browser, bo: &Browser, level: &str, tapes: [&Tape; 2]) {
    get_ready(ada, tapes[0]).await;
    get_ready(bo, tapes[1]).await;
    for player in [ada, bo] {
        assert_eq!(
            player
                .wait_for_state("state.screen === 'race'")
                .await
                .rivals
                .len(),
            1
        );
    }
    for player in [ada, bo] {
        player.wait_for_text("Results").await;
        wait_for_row(player, ".race-table", &["Ada", &time(level, tapes[0])]).await;
        wait_for_row(player, ".race-table", &["Bo", &time(level, tapes[1])]).await;
        assert_eq!(player.state().await.corrections, 0);
    }
}

#[tokio::test]
async fn friends_race_by_link_and_find_their_times_after_a_restart() {
    let (ada, bo) = two_browsers().await;
    let mut server = with_dash().start();
    let link = open_room(&ada, &server.url(""), "Ada").await;
    ada.wait_for_text("This link opens only on this computer")
        .await;
    ada.wait_for_text("flagrush serve --lan").await;
    join_room(&bo, &link.to_lowercase(), "Bo").await;

    // While they wait, each sees the other run around.
    let start = bo.wait_for_state("state.rivals.length === 1").await.rivals[0].x;
    ada.key_down(Key::Right).await;
    bo.wait_for_state(&format!("state.rivals[0].x > {start} + 50"))
        .await;
    ada.key_up(Key::Right).await;
    assert!(!bo.shows("flagrush serve").await);

    choose_course(&ada, "Dash").await;
    bo.wait_for_text("Dash One race").await;
    duel(&ada, &bo, "dash", [&dash(0), &dash(7)]).await;
    wait_for_row(&bo, ".race-table", &["1st", "Ada"]).await;
    bo.wait_for_text("Saved").await;

    // A rematch is one key away.
    ada.press(Key::Enter).await;
    bo.press(Key::Enter).await;
    ada.wait_for_screen("race").await;

    // The players are told of the stop, and are back in a lobby once the server is.
    assert!(server.terminate().success());
    ada.wait_for_text("The server has stopped").await;
    server.restart();
    wait_for_row(&ada, ".lobby .roster", &["Bo"]).await;
    let board = server.api().board("dash?live=true").await;
    assert_eq!(board.total, 2);
    bo.goto(&server.url("#scores/dash")).await;
    for tape in [dash(0), dash(7)] {
        bo.wait_for_text(&time("dash", &tape)).await;
    }
}

#[tokio::test]
async fn a_slow_link_that_stalls_costs_a_browser_nothing() {
    let (ada, bo) = two_browsers().await;
    let server = with_dash().start();
    let proxy = Delay::start(server.port(), Duration::from_millis(150)).await;
    open_room(&ada, &server.url(""), "Ada").await;
    join_room(&bo, &proxy.url(&format!("#{}", ada.address().await)), "Bo").await;
    choose_course(&ada, "Dash").await;
    let stall_at_the_finish = async {
        bo.wait_for_state("state.screen === 'race' && state.tick > 45")
            .await;
        proxy.stall(Duration::from_secs(1));
    };
    let tapes = [dash(1), dash(0)];
    tokio::join!(
        duel(&ada, &bo, "dash", [&tapes[0], &tapes[1]]),
        stall_at_the_finish
    );
    wait_for_row(&ada, ".race-table", &["1st", "Bo"]).await;

    proxy.set_down(true);
    bo.wait_for_text("Connection lost").await;
    proxy.set_down(false);
    bo.wait_for("!probe.shows('Connection lost')").await;
    wait_for_row(&bo, ".race-table", &["1st", "Bo"]).await;
}

#[tokio::test]
async fn a_finish_that_an_outage_cost_time_is_explained() {
    let ada = Browser::start().await;
    let server = with_dash().start();
    let proxy = Delay::start(server.port(), Duration::ZERO).await;
    open_room(&ada, &proxy.url(""), "Ada").await;
    choose_course(&ada, "Dash").await;
    get_ready(&ada, &dash(60)).await;
    ada.wait_for_state("state.screen === 'race' && state.tick > 0")
        .await;
    proxy.set_down(true);
    ada.wait_for_text("Connection lost").await;
    // The page's racer stops counting ticks at the flagpole, so a second client tells the time.
    let code = code_in(&ada.address().await);
    let mut onlooker = Racer::enter(server.port(), code, 2).await;
    let has_missed_the_run =
        |session: &Session| (session.race.as_ref()).is_some_and(|race| race.since_go > 7 * SECOND);
    onlooker.wait_until(has_missed_the_run).await;
    proxy.set_down(false);
    ada.run("dispatchEvent(new Event('online'))").await;
    ada.wait_for_state("state.corrections > 0").await;
    ada.key_down('d').await;
    ada.wait_for_text("Your connection dropped").await;
    let played = time("dash", &dash(60));
    ada.wait_for_text(&format!(
        "The {played} that you played counts as a solo time"
    ))
    .await;
    ada.wait_for_text(&format!("Your best: {played}")).await;
}

#[tokio::test]
async fn a_bot_is_listed_as_out_only_once_it_has_stopped_on_screen() {
    let ada = Browser::start().await;
    let server = Server::start();
    open_room(&ada, &server.url(""), "Ada").await;
    change_settings(&ada, &["Add a bot: Easy"; 3]).await;
    choose_course(&ada, "Last one standing").await;
    ada.wait_for_text("Whoever lasts longest").await;
    // Notes where each bot is when the list first gives it a time, and whether it moves after that.
    ada.run(
        "window.outAt = {}; window.movedOn = [];
        setInterval(() => {
            for (const row of document.querySelectorAll('.live-standings li')) {
                const rival = flagrush.state().rivals.find(it => row.textContent.includes(it.name));
                if (!rival || !row.lastChild.textContent) continue;
                if ((outAt[rival.name] ??= rival.x) !== rival.x) movedOn.push(rival.name);
            }
        }, 10)",
    )
    .await;
    ada.click("Ready").await;
    ada.wait_for_text("Fast forward").await;
    ada.wait_for_screen("results").await;
    let seen = ada.eval("[Object.keys(outAt).length > 0, movedOn]").await;
    assert_eq!(seen, json!([true, []]));
}

#[tokio::test]
async fn two_browsers_race_the_later_worlds() {
    let (ada, bo) = two_browsers().await;
    let server = Server::start();
    let link = open_room(&ada, &server.url(""), "Ada").await;
    join_room(&bo, &link, "Bo").await;
    change_settings(&ada, &["Pro"]).await;
    for level in ["2-1", "3-1"] {
        choose_course(&ada, level).await;
        let name = flagrush_shared::level::Catalog::built_in()
            .get(level)
            .unwrap()
            .level
            .name
            .clone();
        bo.wait_for_text(&format!("{name} One race")).await;
        duel(&ada, &bo, level, [&route(level); 2]).await;
        ada.click("Lobby").await;
    }
}

#[tokio::test]
async fn a_guest_is_sent_a_published_level_and_the_last_one_standing_wins() {
    let (ada, bo) = two_browsers().await;
    let server = Server::start();
    let level = json!({"text": courses::flat("Dash", 16), "name": "Cy"});
    server
        .api()
        .player(1)
        .post("api/levels", level)
        .await
        .assert_ok();
    let link = open_room(&ada, &server.url(""), "Ada").await;
    join_room(&bo, &link, "Bo").await;
    choose_course(&ada, "by Cy").await;
    bo.wait_for_text("Dash One race").await;
    duel(&ada, &bo, "dash", [&dash(3), &dash(0)]).await;

    ada.click("Lobby").await;
    choose_course(&ada, "Last one standing").await;
    bo.wait_for_text("Whoever lasts longest").await;
    // The course is new each time, so an onlooker finds out which it is.
    let code = code_in(&link);
    let mut onlooker = Racer::enter(server.port(), code, 2).await;
    onlooker.send(ClientMessage::SitOut(true)).await;
    wait_for_row(&ada, ".roster", &["Racer 2", "Watching"]).await;
    ada.click("Ready").await;
    bo.click("Ready").await;
    onlooker.wait_until(is_at(Phase::Racing)).await;
    let run = Run::new(onlooker.session.race.as_ref().unwrap().course.clone());
    bo.play_live("race", &search::survive(&run, 1200).unwrap())
        .await;
    ada.wait_for_text("2nd place").await;
    for player in [&ada, &bo] {
        wait_for_row(player, ".race-table", &["1st", "Bo"]).await;
        wait_for_row(player, ".race-table", &["2nd", "Ada"]).await;
    }
}
