//! Plays a level in headless Chromium with key events, and reports the result with a screenshot.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Parser;
use flagrush::cli::input::{ensure_keys_fit, load_keys, load_level};
use flagrush_shared::course::Course;
use flagrush_shared::keys::Tape;
use flagrush_shared::level::{Level, column_at};
use flagrush_shared::run::Run;
use flagrush_shared::search::{Check, solve};
use flagrush_tests::browser::{Browser, Device};
use flagrush_tests::server::{self, Server};
use serde_json::json;

/// Plays a level in headless Chromium with key events.
///
/// Exits with 0 if the page reached the flagpole, 1 if it did not, and 2 on bad input.
#[derive(Parser)]
struct Args {
    /// A built-in id such as 1-3, or a level file
    level: PathBuf,
    /// Press the keys in this file, in place of the checker's route
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// Where to save a picture of the run's last moment
    #[arg(long, value_name = "FILE", default_value = "playtest.png")]
    screenshot: PathBuf,
}

fn main() -> ExitCode {
    server::serve_if_asked();
    match playtest(&Args::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

#[tokio::main]
async fn playtest(args: &Args) -> Result<bool> {
    let level = load_level(&args.level)?.level;
    let keys = match &args.keys {
        Some(path) => {
            let recording = load_keys(path)?;
            ensure_keys_fit(&recording.spec, &args.level, &Course::Level(level.clone()))?;
            recording.tape
        }
        None => find_keys(&level),
    };
    let expected = Run::replay(Course::Level(level.clone()), &keys);

    let browser = Browser::on(Device::DESKTOP).await;
    let server = Server::builder()
        .this_program()
        .level("playtest", level.to_text())
        .start();
    browser.goto(&server.url("#trial/playtest")).await;
    browser.wait_for_screen("trial").await;
    let state = browser.play_ticks(&keys).await;
    let screenshot = browser.screenshot().await;
    std::fs::write(&args.screenshot, screenshot)
        .with_context(|| format!("cannot write {}", args.screenshot.display()))?;

    let matches_rules = state.checksum == expected.checksum();
    let summary = matches_rules.then(|| expected.summary());
    let finished = summary.is_some_and(|summary| summary.finished);
    let report = json!({
        "level": args.level,
        "finished": finished,
        "matches_rules": matches_rules,
        "ticks": state.tick,
        "column": (state.x / 32.0) as i32 + 1,
        "time_ms": summary.and_then(|summary| summary.time_ms),
        "coins": summary.map(|summary| summary.coins),
        "deaths": summary.map(|summary| summary.deaths),
        "screenshot": args.screenshot,
    });
    println!("{report}");
    Ok(finished)
}

/// The checker's route or, where it finds none, keys that lead to where its runs dry up.
fn find_keys(level: &Arc<Level>) -> Tape {
    let mut check = Check::new(level.clone());
    check.finish();
    if let Some(route) = check.route() {
        return route.keys.clone();
    }
    let furthest = check.furthest();
    eprintln!("The checker found no route, so the bot goes as far as it can.");
    let mut shortened = Level::clone(level);
    shortened.pole_column = column_at(level.progress_at(furthest.area, furthest.x()));
    shortened.boss = None;
    solve(&Run::race(Arc::new(shortened))).unwrap_or_default()
}
