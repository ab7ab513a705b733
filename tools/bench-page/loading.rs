//! How much a first visit downloads, and how long it waits.

use anyhow::Result;
use flagrush_tests::browser::Browser;
use flagrush_tests::server::Server;
use serde_json::json;

use crate::report;

const LINK_BYTES_PER_SECOND: u32 = 1_600_000 / 8;
const ROUND_TRIP_MS: u32 = 150;

/// The page, what it loaded, the service worker, and the manifest with its icons.
const EVERY_FILE: &str = "(async () => {
    const manifest = document.querySelector('link[rel=manifest]').href;
    const { icons } = await (await fetch(manifest)).json();
    const loaded = performance.getEntriesByType('resource').map((entry) => entry.name);
    const files = ['./', 'sw.js', manifest, ...loaded, ...icons.map((icon) => icon.src)];
    return [...new Set(files.map((file) => new URL(file, location).href))]
        .filter((url) => url.startsWith('http') && !/api\\/|healthz/.test(url));
})()";

/// Needs a browser that has not seen the page.
pub async fn measure(browser: &Browser, server: &Server) -> Result<()> {
    let link = json!({
        "offline": false,
        "latency": ROUND_TRIP_MS,
        "downloadThroughput": LINK_BYTES_PER_SECOND,
        "uploadThroughput": LINK_BYTES_PER_SECOND,
    });
    browser.cdp("Network.enable", json!({})).await;
    browser.cdp("Network.emulateNetworkConditions", link).await;
    browser.goto(&server.url("#1-1")).await;
    let playable_ms = browser.wait_for("Math.round(stopwatch.playableMs())").await;

    let files: Vec<String> = serde_json::from_value(browser.eval(EVERY_FILE).await)?;
    let mut figures = json!({ "playable_ms": playable_ms, "files": files.len() });
    let http = reqwest::Client::builder().no_proxy().build()?;
    for encoding in ["gzip", "br"] {
        let mut bytes = 0;
        for url in &files {
            let response = http
                .get(url)
                .header("accept-encoding", encoding)
                .send()
                .await?;
            bytes += response.error_for_status()?.bytes().await?.len();
        }
        figures[format!("{encoding}_bytes")] = bytes.into();
    }
    report("first visit", figures);
    Ok(())
}
