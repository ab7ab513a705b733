//! How long the page's script takes over a frame.

use std::sync::Arc;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, anyhow, ensure};
use flagrush_shared::course::{Course, endless};
use flagrush_shared::keys::Tape;
use flagrush_shared::level::{Catalog, Level, Tile};
use flagrush_shared::run::Run;
use flagrush_shared::search;
use flagrush_shared::sim::TICKS_PER_SECOND;
use flagrush_tests::browser::Browser;
use flagrush_tests::server::Server;
use serde_json::json;

use crate::report;

pub const LONG_LEVEL_ID: &str = "long";
const LONG_LEVEL_COLUMNS: usize = 1000;
pub const TIMED_FRAMES: u32 = 500;

/// Level 1-1 over and over, so that its last stretch looks the same as that of 1-1.
pub fn long_level() -> Result<Arc<Level>> {
    let catalog = Catalog::built_in();
    let level = &catalog.get("1-1").context("no level 1-1")?.level;
    let (track, finish) = level
        .main()
        .columns
        .split_at(level.pole_column as usize - 1);
    let without_start = |tile| if tile == Tile::Start { Tile::Sky } else { tile };
    let again = || track.iter().map(|column| column.map(without_start));
    let mut columns = track.to_vec();
    columns.extend(
        again()
            .cycle()
            .take(LONG_LEVEL_COLUMNS - 2 * track.len() - finish.len()),
    );
    columns.extend(again());
    columns.extend(finish);
    let mut draft = level.to_draft();
    (draft.time, draft.areas[0].columns) = (2000, columns);
    let level = draft.check().map_err(|faults| anyhow!("{}", faults[0]))?;
    Ok(Arc::new(level))
}

/// Times the last stretch of each level.
pub async fn alone(browser: &Browser, server: &Server, long_level: &Arc<Level>) -> Result<()> {
    let catalog = Catalog::built_in();
    let built_in = ["1-1", "2-1", "3-2"]
        .into_iter()
        .filter_map(|id| Some((id, &catalog.get(id)?.level)));
    for (id, level) in built_in.chain([(LONG_LEVEL_ID, long_level)]) {
        let tape = search::solve(&Run::race(level.clone())).context("no route")?;
        let case = format!("{id}, {} columns", level.main().columns.len());
        time_ending(browser, &server.url(&format!("#trial/{id}")), &tape, &case).await?;
    }
    Ok(())
}

pub async fn endless(browser: &Browser, server: &Server) -> Result<()> {
    let run = Run::new(Course::Endless(endless::daily_seed(
        UNIX_EPOCH.elapsed()?.as_secs(),
    )));
    for seconds in [15, 600] {
        let tape = search::survive(&run, seconds * TICKS_PER_SECOND).context("no route")?;
        time_ending(
            browser,
            &server.url("#daily"),
            &tape,
            &format!("endless, after {seconds} s"),
        )
        .await?;
    }
    Ok(())
}

/// Hurries through a tape on a fresh page, and plays its end at the screen's own pace.
async fn time_ending(browser: &Browser, url: &str, tape: &Tape, case: &str) -> Result<()> {
    browser.client.goto("about:blank").await?;
    browser.goto(url).await;
    browser.wait_for_state("state.phase === 'ready'").await;
    ensure!(
        browser.eval("crossOriginIsolated").await == true,
        "the page's clock is too coarse"
    );
    let hurried_ticks = tape.ticks().saturating_sub(TIMED_FRAMES).max(1);
    let mut hurried = tape.clone();
    hurried.truncate(hurried_ticks);
    browser.play_ticks(&hurried).await;
    let keys: Vec<String> = tape
        .iter()
        .skip(hurried_ticks as usize)
        .map(|keys| keys.to_string())
        .collect();
    let figures = browser
        .eval(&format!("stopwatch.play({})", json!(keys)))
        .await;
    ensure!(
        browser.state().await.tick == tape.ticks(),
        "{case}: the run ended early"
    );
    report(case, figures);
    Ok(())
}
