use flagrush_shared::keys::Keys;
use flagrush_shared::run::{Interlude, Outcome, Run};
use flagrush_tests::browser::Device;

use super::helpers::{giving_up, holding, until, visit, wait_for_phase, winning_keys, world};

#[tokio::test]
async fn every_world_is_won_with_the_score_of_the_rules() {
    let (browser, _server) = visit(Device::SMALL, "").await;
    browser.click("Play solo").await;
    browser.click("Start campaign").await;
    for number in 1..=3 {
        let course = world(number);
        let keys = winning_keys(&course);
        let expected = Run::replay(course.clone(), &keys);
        browser
            .wait_for_state("state.screen === 'campaign' && state.tick === 0")
            .await;
        assert_eq!(browser.address().await, format!("{number}-1"));

        assert_eq!(browser.play(&keys).await.checksum, expected.checksum());
        browser.wait_for_text("Victory!").await;
        assert_eq!(browser.text(".figure").await, expected.score().to_string());
        assert_eq!(
            browser.address().await,
            format!("{number}-{}", course.levels().len())
        );
        if number < 3 {
            browser.click("Next world").await;
        }
    }
    browser.wait_for_text("The end").await;

    browser.click("Menu").await;
    browser.refresh().await;
    browser.click("World 1").await;
    let best = Run::replay(world(1), &winning_keys(&world(1))).score();
    browser.wait_for_text(&format!("Best score: {best}")).await;
    browser.click("1-5").await;
    browser.wait_for_text("The Long Run").await;
}

#[tokio::test]
async fn the_last_life_ends_the_game() {
    let course = world(1);
    let mut keys = until(&course, &winning_keys(&course), |run| {
        run.interlude().is_some()
    });
    // A life each for R, for the clock, and for R again.
    keys.hold(Keys::RIGHT, 5);
    keys.push(Keys::BACK);
    let mut keys = until(&course, &keys, |run| run.lives() == 1);
    keys.hold(Keys::RIGHT, 5);
    keys.push(Keys::BACK);
    let expected = Run::replay(course, &keys);
    assert_eq!(expected.outcome(), Some(Outcome::OutOfLives));

    let (browser, _server) = visit(Device::SMALL, "1-1").await;
    assert_eq!(browser.play(&keys).await.checksum, expected.checksum());
    browser.wait_for_text("Game over").await;
    assert_eq!(browser.text(".figure").await, expected.score().to_string());
    assert!(expected.score() > 1000);

    browser.press('r').await;
    wait_for_phase(&browser, "ready").await;
    assert_eq!(
        (browser.address().await.as_str(), browser.state().await.tick),
        ("1-1", 0)
    );
}

#[tokio::test]
async fn a_refresh_returns_to_the_start_of_the_level_with_score_lives_and_keys() {
    let course = world(1);
    let mut keys = until(&course, &winning_keys(&course), |run| {
        run.interlude().is_some()
    });
    keys.hold(Keys::RIGHT, 5);
    keys.push(Keys::BACK);
    let mut expected = Run::replay(course.clone(), &keys);
    assert_eq!(expected.interlude(), Some(Interlude::LifeLost));
    expected.proceed();

    let (browser, server) = visit(Device::SMALL, "1-1").await;
    let mut further = keys.clone();
    further.hold(Keys::RIGHT, 40);
    browser.play_ticks(&further).await;
    assert_eq!(browser.address().await, "1-2");
    browser.refresh().await;
    assert_eq!(browser.state().await.checksum, expected.checksum());
    browser
        .wait_for_text(&format!(
            "1-2 {:05} {} 2",
            expected.score(),
            expected.coins()
        ))
        .await;

    // The keys from before the refresh are part of what is saved at the next flagpole.
    let rest = flagrush_shared::search::solve(&expected).expect("the rest can be won");
    rest.iter().for_each(|held| keys.push(held));
    let keys = until(&course, &keys, |run| {
        run.interlude() == Some(Interlude::Cleared) && run.stage() == 1
    });
    browser.play_ticks(&keys).await;
    let saved = browser
        .string("JSON.parse(localStorage['flagrush.campaign-1']).data")
        .await;
    assert!(saved.ends_with(&keys.to_string()), "{saved}");

    browser.goto(&server.url("#1-5")).await;
    assert_eq!(
        browser.play_ticks(&holding(Keys::NONE, 1)).await.tick,
        1,
        "a locked level starts afresh"
    );
}

#[tokio::test]
async fn a_campaign_begun_mid_world_claims_no_record() {
    let (browser, _server) = visit(Device::SMALL, "1-2").await;
    browser.play(&giving_up(3)).await;
    browser.wait_for_text("Only a campaign begun at 1-1").await;
    assert!(!browser.shows("Personal best").await);
}
