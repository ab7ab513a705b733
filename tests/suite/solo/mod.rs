//! The solo game, in a real browser.

mod buttons;
mod campaign;
mod determinism;
mod endless;
mod input;
mod menus;
mod pacing;
mod storage;
mod trial;

use flagrush_shared::course::Course;
use flagrush_shared::keys::{Keys, Tape};
use flagrush_shared::level::Catalog;
use flagrush_shared::run::Run;
use flagrush_shared::search;
use flagrush_tests::browser::{Browser, Device};
use flagrush_tests::server::Server;

/// Flat ground with one checkpoint, so long that ten seconds of running do not reach its flagpole.
fn runway() -> String {
    let row = |tile: &str| format!("{}\n", tile.repeat(130));
    let track = format!("..S{}C{}|...\n", ".".repeat(17), ".".repeat(105));
    format!(
        "name: Runway\n\n{}{track}{}",
        row(".").repeat(12),
        row("#").repeat(2)
    )
}

/// A browser at `address`, on a server that has the level `runway`.
async fn visit(device: Device, address: &str) -> (Browser, Server) {
    let browser = Browser::on(device).await;
    let server = Server::builder().level("runway", runway()).start();
    browser.goto(&server.url(&format!("#{address}"))).await;
    browser.wait_for_state("state.screen !== 'loading'").await;
    (browser, server)
}

fn world(number: u8) -> Course {
    Course::World(
        Catalog::built_in()
            .world(number)
            .map(|entry| entry.level.clone())
            .collect(),
    )
}

fn winning_keys(course: &Course) -> Tape {
    search::solve(&Run::new(course.clone())).expect("the course can be won")
}

fn holding(keys: Keys, ticks: u32) -> Tape {
    let mut tape = Tape::default();
    tape.hold(keys, ticks);
    tape
}

/// The start of `tape`, up to the first tick after which `is_enough` holds.
fn until(course: &Course, tape: &Tape, is_enough: impl Fn(&Run) -> bool) -> Tape {
    let mut run = Run::new(course.clone());
    while !is_enough(&run) {
        assert!(!run.is_over(), "the run ended first");
        run.step(tape.at(run.tick()));
    }
    let mut start = tape.clone();
    start.hold(Keys::NONE, run.tick());
    start.truncate(run.tick());
    start
}

/// Gives the page a gamepad, whose axes and buttons a script sets through `window.gamepad`.
async fn plug_in_gamepad(browser: &Browser) {
    let gamepad =
        "{ axes: [0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) }";
    browser
        .run(&format!(
            "window.gamepad = {gamepad}; navigator.getGamepads = () => [null, gamepad]; dispatchEvent(new Event('gamepadconnected'))"
        ))
        .await;
}

async fn wait_for_phase(browser: &Browser, phase: &str) {
    browser
        .wait_for_state(&format!("state.phase === '{phase}'"))
        .await;
}
