//! Keys files, out of the page and into it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use fantoccini::Locator;
use flagrush_tests::browser::{Browser, Key, WAIT_TIMEOUT};
use flagrush_tests::server;
use tempfile::TempDir;

use super::*;

async fn downloaded(browser: &Browser, name: &str) -> PathBuf {
    let (path, deadline) = (
        browser.downloads().join(name),
        Instant::now() + WAIT_TIMEOUT,
    );
    while !fs::metadata(&path).is_ok_and(|file| file.len() > 0) {
        assert!(Instant::now() < deadline, "{name} never arrived");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    path
}

async fn import(browser: &Browser, file: &Path, outcome: &str) {
    browser.click("Import").await;
    browser.wait_for_text("public high scores").await;
    browser.click("Choose a file").await;
    let picker = browser
        .client
        .find(Locator::Id("file-picker"))
        .await
        .unwrap();
    picker.send_keys(file.to_str().unwrap()).await.unwrap();
    browser.wait_for_text(outcome).await;
    browser.press(Key::Escape).await;
}

#[tokio::test]
async fn a_run_from_an_exported_copy_reaches_a_board_as_a_file() {
    let (browser, server, folder) = (
        Browser::start().await,
        Server::start(),
        TempDir::new().unwrap(),
    );
    let (page, tape) = (folder.path().join("game.html"), route(&first_level(), 10));
    assert!(
        server::command(&server::binary())
            .arg("export")
            .arg(&page)
            .output()
            .unwrap()
            .status
            .success()
    );
    browser
        .goto(&format!("file://{}#trial/1-1", page.display()))
        .await;
    browser.play(&tape).await;
    browser.wait_for_text("This copy posts nothing").await;
    browser.click("Keys file").await;
    let exported = folder.path().join("mine.keys");
    fs::rename(downloaded(&browser, "flagrush-1-1.keys").await, &exported).unwrap();

    visit_as(&browser, &server, 1, "Ada", "#scores/1-2").await;
    import(&browser, &exported, "Saved: 1st of 1").await;
    let time_ms = Run::replay(first_level(), &tape).time_ms().unwrap();
    expect_column(&browser, ".own .result", &[&seconds(time_ms)]).await;

    let built_in = Catalog::built_in()
        .get("1-1")
        .unwrap()
        .route
        .clone()
        .unwrap();
    for (text, outcome) in [
        ("12.345".into(), "not a keys file: line 1"),
        (
            "\u{feff}30 R\r\n".into(),
            "Refused because the keys do not reach the flagpole",
        ),
        (
            built_in.to_string(),
            "Refused because this run is a copy of a built-in route",
        ),
    ] {
        let file = folder.path().join("other.keys");
        fs::write(&file, text).unwrap();
        import(&browser, &file, outcome).await;
    }
    browser.refresh().await;
    browser.click("2 unsaved").await;
    browser.click("Discard").await;
    browser.press(Key::Escape).await;
    browser.wait_for_text("1 unsaved").await;
    expect_column(&browser, ".result", &[&seconds(time_ms)]).await;

    browser.click("Watch 1st, Ada").await;
    browser.click("Share").await;
    browser.click("Download keys file").await;
    let keys = downloaded(&browser, "flagrush-1-1.keys").await;
    let replayed = server::command(&server::binary())
        .args(["replay", "1-1"])
        .arg(keys)
        .output()
        .unwrap();
    let summary: serde_json::Value = serde_json::from_slice(&replayed.stdout).unwrap();
    assert_eq!(summary["time_ms"], time_ms);
}
