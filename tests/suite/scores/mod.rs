//! High scores, replays and the profile, in a browser.

mod boards;
mod daily;
mod deletion;
mod files;
mod identity;
mod phones;
mod posting;
mod recovery;
mod replays;
mod retries;
mod storage;
mod tracks;

use flagrush_shared::course::Course;
use flagrush_shared::keys::{Keys, Tape};
use flagrush_shared::level::Catalog;
use flagrush_shared::protocol::api::Saved;
use flagrush_shared::run::Run;
use flagrush_shared::search;
use flagrush_tests::browser::{Browser, PageState};
use flagrush_tests::server::{Server, secret};
use serde_json::json;

/// A flat level that holding right finishes. `storage.json` has runs on the one of 20 columns.
fn dash(columns: usize) -> String {
    let (sky, ground) = (".".repeat(columns) + "\n", "#".repeat(columns) + "\n");
    let track = format!(".S....C{}|...\n", ".".repeat(columns - 11));
    format!("name: Dash\n\n{}{track}{ground}{ground}", sky.repeat(12))
}

fn dash_server() -> Server {
    Server::builder().level("dash", dash(20)).start()
}

/// Finishes [`dash`] after standing still for a while.
fn dash_keys(idle_ticks: u32) -> Tape {
    Tape::parse(&format!("{idle_ticks} -\n400 R")).unwrap()
}

fn first_level() -> Course {
    Course::Level(Catalog::built_in().get("1-1").unwrap().level.clone())
}

/// Keys that win a course after a late start, which sets them apart from any built-in route.
fn route(course: &Course, idle_ticks: u32) -> Tape {
    let mut tape = Tape::default();
    tape.hold(Keys::NONE, idle_ticks);
    let rest = search::solve(&Run::replay(course.clone(), &tape)).expect("a route");
    rest.iter().for_each(|keys| tape.push(keys));
    tape
}

/// Posts keys text as somebody who has no browser.
async fn post(server: &Server, player: u32, name: &str, keys: String) -> Saved {
    server
        .api()
        .player(player)
        .post_run("", name, &keys)
        .await
        .json()
}

async fn post_dash(server: &Server, player: u32, name: &str, idle_ticks: u32) -> Saved {
    post(
        server,
        player,
        name,
        format!("level: dash\n{}", dash_keys(idle_ticks)),
    )
    .await
}

/// Opens `address` as the player whom [`post`] knows by this number.
async fn visit_as(browser: &Browser, server: &Server, player: u32, name: &str, address: &str) {
    let stored =
        json!({ "version": 1, "data": { "secret": secret(player), "name": name, "look": 0 } });
    browser
        .before_each_load(&format!(
            "localStorage['flagrush.player'] ??= {}",
            json!(stored.to_string())
        ))
        .await;
    browser.goto(&server.url(address)).await;
}

/// Opens the solo menu, which says that runs are posted under the player's name.
async fn learn_that_names_are_public(browser: &Browser, server: &Server) {
    browser.goto(&server.url("#solo")).await;
    browser.wait_for_text("public high scores").await;
}

async fn run_trial(browser: &Browser, server: &Server, level: &str, tape: &Tape) -> PageState {
    browser.goto(&server.url("#")).await;
    browser.goto(&server.url(&format!("#trial/{level}"))).await;
    browser.wait_for_screen("trial").await;
    browser.play(tape).await
}

/// Waits until the board on screen has just these rows, by the text of one cell of each.
async fn expect_column(browser: &Browser, selector: &str, expected: &[&str]) {
    let cells = format!(
        "[...document.querySelectorAll({})].map(cell => cell.textContent)",
        json!(format!("tbody {selector}"))
    );
    browser
        .wait_for(&format!(
            "JSON.stringify({cells}) === JSON.stringify({})",
            json!(expected)
        ))
        .await;
}

/// Makes the page's `fetch` go through `intercept`, a JavaScript function of the method, the path
/// after `api/`, and a function that sends the real request.
async fn intercept_requests(browser: &Browser, intercept: &str) {
    let script = format!(
        "{{ const real = fetch;
           window.fetch = (url, init) => String(url).includes('/api/')
             ? Promise.resolve(({intercept})(init.method, String(url).split('/api/')[1], () => real(url, init)))
             : real(url, init); }}"
    );
    browser.before_each_load(&script).await;
}

/// A browser that is this player, and knows that their name is public.
async fn device_of(server: &Server, player: u32, name: &str) -> Browser {
    let browser = Browser::start().await;
    visit_as(&browser, server, player, name, "#solo").await;
    browser.wait_for_text("public high scores").await;
    browser
}

async fn expect_name(browser: &Browser, name: &str) {
    browser
        .wait_for(&format!("probe.control('Name')?.value === {}", json!(name)))
        .await;
}

async fn names_on(server: &Server, board: &str) -> Vec<String> {
    let entries = server.api().board(board).await.entries;
    entries.into_iter().map(|entry| entry.name).collect()
}

/// A time under a minute, as the page prints it.
fn seconds(time_ms: u32) -> String {
    format!("{}.{:03}", time_ms / 1000, time_ms % 1000)
}
