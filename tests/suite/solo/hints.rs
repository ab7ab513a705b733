//! What the page says about the controls.

use flagrush_shared::course::Course;
use flagrush_shared::keys::Tape;
use flagrush_shared::level::Level;
use flagrush_shared::run::Run;
use flagrush_shared::sim::Power;
use flagrush_tests::browser::{Browser, Device};
use flagrush_tests::server::Server;

use super::helpers::{until, visit};

#[tokio::test]
async fn the_fireball_is_taught_when_it_is_taken_on_keyboard_and_touch() {
    let level = "..............\n".repeat(10)
        + "..E...........\n......=.......\n..S...=.....|.\n##############\n##############\n";
    let course = Course::Level(Level::parse(&level).unwrap().into());
    let keys = until(&course, &Tape::parse("1 -\n2 J").unwrap(), |run: &Run| {
        run.racer().power == Power::Ember
    });
    let browser = Browser::on(Device::PHONE).await;
    let server = Server::builder().level("chilli", level).start();
    browser.goto(&server.url("#trial/chilli")).await;
    browser.wait_for_text("Arrows run, orange jumps").await;
    assert!(!browser.shows("fire").await);

    browser.play_ticks(&keys).await;
    browser.wait_for_text("XK throws fireballs").await;
    browser.click_at(100.0, 300.0).await;
    browser.wait_for_text("Red throws fireballs").await;
    assert!(browser.is_in_full_view("[data-key=attack]").await);
    browser.frames(25, 5).await;
    assert!(!browser.shows("fire").await);
}

#[tokio::test]
async fn key_names_follow_the_layout_and_a_clash_is_shown() {
    let (browser, _server) = visit(Device::SMALL, "settings").await;
    let keys_of =
        |action: &str| format!("probe.control('Change the key for {action}').textContent");
    let azerty =
        "navigator.keyboard.getLayoutMap = async () => new Map([['KeyA', 'q'], ['KeyW', 'z']])";
    browser.before_each_load(azerty).await;
    browser.refresh().await;
    browser
        .wait_for(&format!("{} === '←Q'", keys_of("Left")))
        .await;

    // Where the browser does not tell the layout, a key's name is learnt by pressing it.
    browser
        .before_each_load("delete Navigator.prototype.keyboard")
        .await;
    browser.click("Change the key for Jump").await;
    browser
        .run("dispatchEvent(new KeyboardEvent('keydown', { code: 'Semicolon', key: 'm' }))")
        .await;
    browser.refresh().await;
    assert_eq!(browser.string(&keys_of("Jump")).await, "M");
    browser
        .wait_for_text("M is your key for Jump, so it does not mute")
        .await;
    browser.click("Reset keys").await;
    assert!(!browser.shows("is your key for").await);

    let first_format = r#"{"version":1,"data":[["KeyD","E"]]}"#;
    browser
        .run(&format!(
            "localStorage['flagrush.keyboard'] = '{first_format}'"
        ))
        .await;
    browser.refresh().await;
    assert_eq!(browser.string(&keys_of("Right")).await, "→E");
}
