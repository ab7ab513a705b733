//! A cup's screens fit a laptop and every phone, with few racers and with many.

use std::time::Duration;

use flagrush_shared::protocol::{ClientMessage, Phase};
use flagrush_tests::{browser::Device, racer::Racer, server::Server};

use super::{code_in, route};
use crate::tour::Tour;

async fn start(flags: &[&str]) -> Tour {
    let mut tour = Tour::start().await;
    tour.server = Server::builder().args(flags).start();
    tour.devices = vec![
        Device::DESKTOP,
        Device::PHONE,
        Device::PHONE_SIDEWAYS,
        Device::SMALLEST_PHONE,
        Device::SMALLEST_PHONE_SIDEWAYS,
    ];
    tour
}

/// Races 1-1 twice beside `rivals` on sockets. The first time, the first two are neck and neck.
async fn tour_a_cup(rivals: u32) {
    let mut tour = start(&["--public-url", "https://party.example"]).await;
    tour.go("#room/new/1-1", "Overworld").await;
    let (port, code) = (tour.server.port(), code_in(&tour.browser.address().await));
    let others = (1..=rivals).map(|player| {
        tokio::spawn(async move {
            let mut racer = Racer::enter(port, code, player).await;
            racer.follows_rivals = false;
            let route = route("1-1");
            loop {
                let session = &racer.session;
                let (phase, is_ready) =
                    (session.view.phase, session.me().is_some_and(|me| me.ready));
                if phase != Phase::Racing
                    && !is_ready
                    && (player % 3 != 0 && phase == Phase::Lobby
                        || session.view.is_between_rounds())
                {
                    racer.send(ClientMessage::Ready(true)).await;
                }
                let wait = if phase == Phase::Lobby {
                    u32::MAX
                } else {
                    (player - 1) * 300 / rivals + 6
                };
                let keys = &mut |run: &flagrush_shared::run::Run| {
                    route.at(run.tick().checked_sub(wait).unwrap_or(u32::MAX))
                };
                racer.play(Duration::from_millis(100), keys).await;
            }
        })
    });
    let others: Vec<_> = others.collect();
    let name = |screen: &str| format!("{screen}-{}", rivals + 1);
    tour.browser
        .wait_for_state(&format!("state.rivals.length === {rivals}"))
        .await;
    tour.browser.click("Change course").await;
    tour.check(&name("courses"), &[]).await;
    for button in ["Custom cup", "Add", "Done", "Settings"] {
        tour.browser.click(button).await;
    }
    tour.check(&name("drawer"), &[]).await;
    tour.browser.click("Done").await;
    tour.browser.wait_for_text("2 races").await;
    tour.check(&name("lobby"), &[".ready", ".qr"]).await;

    tour.browser.play_live("race", &route("1-1")).await;
    tour.browser
        .click(if rivals > 2 { "Start now" } else { "Ready" })
        .await;
    tour.browser
        .wait_for("document.querySelector('.margin')")
        .await;
    tour.check(&name("finish"), &[]).await;
    tour.browser.wait_for_screen("results").await;
    tour.check(&name("results"), &[".ready"]).await;

    // Looking at a screen holds the page up, so this race does not go to plan.
    tour.browser.play_live("race", &route("1-1")).await;
    tour.browser.wait_for_text("The final").await;
    tour.check(&name("start"), &[]).await;
    tour.browser.wait_for_state("state.tick > 150").await;
    tour.check(&name("race"), &[]).await;
    tour.browser.click("Pause").await;
    tour.browser.click("Sit out").await;
    tour.browser.click("Resume").await;
    tour.browser.wait_for_screen("results").await;
    tour.check(&name("podium"), &[".podium h2", ".starter .button"])
        .await;
    others.iter().for_each(|task| task.abort());
    tour.finish();
}

#[tokio::test]
async fn a_cup_of_twelve() {
    tour_a_cup(11).await;
}

#[tokio::test]
#[ignore = "long"]
async fn a_cup_of_two() {
    tour_a_cup(1).await;
}

#[tokio::test]
#[ignore = "long"]
async fn a_cup_of_sixty() {
    tour_a_cup(59).await;
}

#[tokio::test]
async fn the_vote() {
    let mut tour = start(&["--no-public-race"]).await;
    tour.go("#room", "Ready").await;
    super::choose_course(&tour.browser, "Open evening").await;
    tour.browser
        .wait_for("document.querySelector('.ballot')")
        .await;
    tour.check("lobby-vote", &[".ready"]).await;

    tour.go("#race", "").await;
    tour.browser.wait_for_screen("race").await;
    super::run_to_results(&tour.browser).await;
    tour.check("results-vote", &[".ready", ".ballot > :last-child"])
        .await;
    tour.finish();
}
