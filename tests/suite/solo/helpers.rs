//! Levels, keys and steps that the solo tests share.

use flagrush_shared::course::Course;
use flagrush_shared::keys::{Keys, Tape};
use flagrush_shared::level::Catalog;
use flagrush_shared::run::Run;
use flagrush_shared::search;
use flagrush_tests::browser::{Browser, Device};
use flagrush_tests::server::Server;

/// An hour.
const LONGEST_RUN_TICKS: u32 = 216_000;

/// Flat ground with one checkpoint, so long that ten seconds of running do not reach its flagpole.
pub fn runway() -> String {
    let row = |tile: &str| format!("{}\n", tile.repeat(130));
    let track = format!("..S{}C{}|...\n", ".".repeat(17), ".".repeat(105));
    format!(
        "name: Runway\n\n{}{track}{}",
        row(".").repeat(12),
        row("#").repeat(2)
    )
}

/// A browser at `address`, on a server that has the level `runway`.
pub async fn visit(device: Device, address: &str) -> (Browser, Server) {
    let browser = Browser::on(device).await;
    let server = Server::builder().level("runway", runway()).start();
    browser.goto(&server.url(&format!("#{address}"))).await;
    browser.wait_for_state("state.screen !== 'loading'").await;
    (browser, server)
}

pub fn world(number: u8) -> Course {
    Course::World(
        Catalog::built_in()
            .world(number)
            .map(|entry| entry.level.clone())
            .collect(),
    )
}

pub fn winning_keys(course: &Course) -> Tape {
    search::solve(&Run::new(course.clone())).expect("the course can be won")
}

pub fn holding(keys: Keys, ticks: u32) -> Tape {
    let mut tape = Tape::default();
    tape.hold(keys, ticks);
    tape
}

/// The start of `tape`, up to the first tick after which `is_enough` holds.
pub fn until(course: &Course, tape: &Tape, is_enough: impl Fn(&Run) -> bool) -> Tape {
    let mut run = Run::new(course.clone());
    while !is_enough(&run) {
        assert!(!run.is_over(), "the run ended first");
        assert!(run.tick() < LONGEST_RUN_TICKS, "the run never got there");
        run.step(tape.at(run.tick()));
    }
    let mut start = tape.clone();
    start.hold(Keys::NONE, run.tick());
    start.truncate(run.tick());
    start
}

/// Gives the page a gamepad, whose axes and buttons a script sets through `window.gamepad`.
pub async fn plug_in_gamepad(browser: &Browser) {
    let gamepad =
        "{ axes: [0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) }";
    browser
        .run(&format!(
            "window.gamepad = {gamepad}; navigator.getGamepads = () => [null, gamepad]; dispatchEvent(new Event('gamepadconnected'))"
        ))
        .await;
}

pub async fn wait_for_phase(browser: &Browser, phase: &str) {
    browser
        .wait_for_state(&format!("state.phase === '{phase}'"))
        .await;
}

/// Keys that clear a world's first level.
pub fn first_level_keys(number: u8) -> Tape {
    let course = world(number);
    until(&course, &winning_keys(&course), |run| {
        run.interlude().is_some()
    })
}

/// Keys that give up a life, on the second tick of a level.
pub fn giving_up(lives: u32) -> Tape {
    let mut tape = Tape::default();
    for _ in 0..lives {
        tape.push(Keys::RIGHT);
        tape.push(Keys::BACK);
    }
    tape
}

/// Runs frames until the results show, and leaves the clock held.
pub async fn run_to_results(browser: &Browser) {
    for _ in 0..500 {
        if browser.frames(2, 5).await.phase == "results" {
            return;
        }
    }
    panic!("no results after 200 s of play");
}

/// The day on the clock that the server and the page share, as a daily seed.
pub fn today() -> u32 {
    let now = std::time::UNIX_EPOCH.elapsed().expect("a clock");
    flagrush_shared::course::endless::daily_seed(now.as_secs())
}

/// The first day of 2026, as a daily seed.
pub const FIXED_DAY: u32 = 20_454;

/// Moves a daily run that is waiting to start onto the course of [`FIXED_DAY`], and holds the clock.
pub async fn fix_the_day(browser: &Browser) {
    browser.wait_for_screen("daily").await;
    browser
        .run(&format!("Date.now = () => ({FIXED_DAY} + 0.5) * 86400000"))
        .await;
    browser.frames(1, 60).await;
}
