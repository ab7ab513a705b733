//! A run's way from the flagpole to its board.

use flagrush_shared::run::Run;
use flagrush_shared::search::fastest;
use flagrush_tests::browser::Browser;
use flagrush_tests::server::Server;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};

use super::*;

#[tokio::test]
async fn a_run_played_offline_lands_once_and_a_friend_races_its_ghost() {
    let (browser, mut server) = (Browser::start().await, Server::start());
    let course = first_level();
    let tape = route(&course, 10);
    let time = seconds(Run::replay(course.clone(), &tape).time_ms().unwrap());
    visit_as(&browser, &server, 1, "Ada", "").await;
    browser.wait_for("navigator.serviceWorker.controller").await;
    server.kill();

    browser.refresh().await;
    learn_that_names_are_public(&browser, &server).await;
    run_trial(&browser, &server, "1-1", &tape).await;
    browser.wait_for_text("Personal best!").await;
    browser.wait_for_text("Waiting for the server").await;
    browser.refresh().await;
    browser
        .wait_for_state("state.rivals[0]?.name === 'Your best'")
        .await;
    browser.goto(&server.url("#scores")).await;
    browser.wait_for_text("cannot be reached").await;
    browser.wait_for_text("1 unsaved").await;

    server.restart();
    expect_column(&browser, ".own .result", &[&time]).await;
    browser.wait_for("!probe.shows('unsaved')").await;
    browser.refresh().await;
    expect_column(&browser, ".name", &["Ada"]).await;

    browser.click("Watch 1st, Ada").await;
    browser.wait_for_screen("replay").await;
    browser.hold_clock().await;
    let end = browser.frames(tape.ticks() / 12 + 30, 5).await;
    assert_eq!(
        (end.phase.as_str(), end.checksum),
        ("paused", Run::replay(course.clone(), &tape).checksum())
    );
    browser.click("Share").await;
    browser.wait_for_text("These links last, even").await;
    let link = browser.string("probe.control('Link to race').value").await;

    let friend = Browser::start().await;
    friend.goto(&link).await;
    friend
        .wait_for_state("state.screen === 'trial' && state.rivals[0]?.name === 'Ada'")
        .await;
    // Late, and without a coin, so that it is no copy of Ada's.
    let mut slower = Tape::parse("70 -").unwrap();
    let coinless = fastest(&Run::replay(course.clone(), &slower), 20, |run| {
        run.coins() == 0
    });
    coinless
        .unwrap()
        .keys
        .iter()
        .for_each(|keys| slower.push(keys));
    let mut opening = slower.clone();
    opening.truncate(60);
    let state = friend.play_ticks(&opening).await;
    assert!(
        state.rivals[0].x > state.x + 32.0,
        "the ghost has set off: {state:?}"
    );
    friend.play(&slower).await;
    friend.wait_for_text("Ghost: Ada").await;
    friend.wait_for_text("Your name will be public").await;
    assert_eq!(
        server.api().board("1-1").await.total,
        1,
        "nothing is posted before the player knows"
    );
    friend.click("Post").await;
    friend.wait_for_text("Saved: 2nd of 2").await;
}

#[tokio::test]
async fn a_live_run_says_saving_while_the_database_is_locked_and_lands_once() {
    let (browser, server) = (Browser::start().await, dash_server());
    browser.goto(&server.url("#room/new/dash")).await;
    browser.wait_for_text("public high scores").await;
    let database = SqliteConnectOptions::new().filename(server.database());
    let mut lock = database.connect().await.unwrap();
    sqlx::query("BEGIN IMMEDIATE")
        .execute(&mut lock)
        .await
        .unwrap();
    browser.play_live("race", &dash_keys(5)).await;
    browser.click("Ready").await;
    browser.wait_for_screen("results").await;
    browser.wait_for_text("Saving").await;

    // The room, this tab and a second one now all send the run.
    let first_tab = browser.client.window().await.unwrap();
    let second_tab = browser.client.new_window(true).await.unwrap().handle;
    browser.client.switch_to_window(second_tab).await.unwrap();
    browser.goto(&server.url("#scores")).await;
    browser.wait_for_text("No runs yet").await;
    browser.wait_for_text("Saving").await;

    lock.close().await.unwrap();
    browser.click("Live only").await;
    expect_column(&browser, ".own .live", &["Live"]).await;
    browser.client.close_window().await.unwrap();
    browser.client.switch_to_window(first_tab).await.unwrap();
    browser.wait_for_text("Saved: 1st of 1").await;

    run_trial(&browser, &server, "dash", &dash_keys(35)).await;
    browser
        .wait_for_text("Saved. Your best is still 1st of 1")
        .await;
    assert!(browser.shows("+0.500").await && !browser.shows("Personal best").await);
    assert_eq!(server.api().board("dash").await.total, 1);
}
