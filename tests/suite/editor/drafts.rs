//! Nothing that an author has done is lost.

use flagrush_shared::keys::Tape;
use flagrush_shared::level::{Draft, Tile};
use flagrush_tests::browser::{Device, Key};
use flagrush_tests::server::courses::flat;
use serde_json::{Value, json};

use super::page::EditorPage;

/// Just finishes the level that a new draft begins as.
fn finishing_keys() -> Tape {
    Tape::parse("333 R").unwrap()
}

const DRAFT_COUNT: &str = "JSON.parse(localStorage['flagrush.drafts']).data.length";

#[tokio::test]
async fn undo_and_redo_outlive_a_reload_and_leaving() {
    let (editor, server) = EditorPage::open(Device::SMALL).await;
    editor.drag("left", (8, 8), (9, 8)).await;
    let whole = editor.saved().await;
    editor.click("Setup").await;
    editor.fill("Columns", "20").await;
    editor.refresh().await;
    editor.wait_for_text("1 fault").await;
    editor.click("Undo").await;
    assert_eq!(editor.saved().await, whole);

    editor.goto(&server.url("#levels")).await;
    editor.click("Make a level").await;
    editor.click("Redo").await;
    assert_eq!(editor.saved().await.areas[0].columns.len(), 20);
}

#[tokio::test]
async fn the_authors_run_outlives_a_reload_and_an_undone_edit() {
    let (editor, _server) = EditorPage::open(Device::SMALL).await;
    editor.hold_clock().await;
    editor.press('p').await;
    editor.wait_for_screen("editor-play").await;
    editor.play_ticks(&finishing_keys()).await;
    editor.refresh().await;

    // With the clock held the checker gets no time, so any route is the author's.
    editor.wait_for_screen("editor").await;
    editor.hold_clock().await;
    editor.click("Stone").await;
    editor.drag("left", (12, 5), (12, 12)).await;
    editor.wait_for_text("Checking").await;
    editor.click("Undo").await;
    editor.wait_for_text("Finishable").await;
}

#[tokio::test]
async fn pasted_text_becomes_a_new_draft() {
    let (editor, _server) = EditorPage::open(Device::SMALL).await;
    editor.drag("left", (8, 8), (9, 8)).await;
    let mine = editor.saved().await;
    editor.paste(&flat("From a friend", 20)).await;
    editor.refresh().await;
    editor.wait_for_name("From a friend").await;
    assert_eq!(editor.eval(DRAFT_COUNT).await, 2);

    editor.click("Files").await;
    editor.click("Delete From a friend").await;
    editor.click("Delete").await;
    assert_eq!(editor.saved().await, mine);
    let items =
        "Object.keys(localStorage).filter(name => name.startsWith('flagrush.draft.')).length";
    assert_eq!(
        editor.eval(items).await,
        2,
        "one text and one history are left"
    );
}

#[tokio::test]
async fn no_draft_is_open_while_a_level_loads_or_after_it_fails() {
    let (editor, server) = EditorPage::open(Device::SMALL).await;
    editor.drag("left", (8, 8), (9, 8)).await;
    let mine = editor.saved().await;
    editor.hold_requests("api/levels/").await;
    editor.run("location.hash = 'editor/missing'").await;
    editor.wait_for_screen("editor-loading").await;
    editor.press(Key::Delete).await;
    editor.run("release()").await;
    editor.wait_for_text("could not be opened").await;
    editor.press(Key::Delete).await;
    assert_eq!(
        editor.eval("document.querySelector('.sheet')").await,
        Value::Null
    );
    assert_eq!(editor.saved().await, mine);

    let published: Value = (server.api().player(1))
        .post("api/levels", json!({ "text": flat("Theirs", 20) }))
        .await
        .json();
    let address = format!("#editor/{}", published["id"].as_str().unwrap());
    editor.goto(&server.url(&address)).await;
    editor.wait_for_name("Theirs").await;
    editor.drag("left", (8, 8), (9, 8)).await;
    assert_eq!(editor.eval(DRAFT_COUNT).await, 2);
}

#[tokio::test]
async fn a_jump_meant_for_the_test_play_paints_nothing() {
    let (editor, _server) = EditorPage::open(Device::SMALL).await;
    editor.hold_clock().await;
    editor.press('p').await;
    editor.wait_for_screen("editor-play").await;
    editor.play_ticks(&finishing_keys()).await;
    // The outro lasts two seconds.
    assert_eq!(editor.frames(42, 20).await.screen, "editor");
    let untouched = editor.saved().await;
    for _ in 0..5 {
        editor.press(Key::Space).await;
        editor.frames(4, 20).await;
    }
    assert_eq!(editor.saved().await, untouched);

    editor.frames(30, 20).await;
    editor.press(Key::Space).await;
    assert_ne!(
        editor.saved().await,
        untouched,
        "after a pause, Space paints again"
    );
}

#[tokio::test]
async fn the_start_is_painted_round() {
    let (editor, _server) = EditorPage::open(Device::SMALL).await;
    editor.drag("left", (2, 12), (4, 12)).await;
    editor.wait_for_text("The start was kept").await;
    assert_eq!(editor.saved_row((2, 12), 3).await, "#S#");
}

#[tokio::test]
async fn the_oldest_undo_histories_make_room() {
    let (editor, _server) = EditorPage::open(Device::SMALL).await;
    let history = json!({ "base": "", "past": [{ "area": 0, "patch": [[0, 0, "x".repeat(250_000)]] }], "future": [] });
    let ids: Vec<_> = (0..5).map(|index| format!("draft.{index}")).collect();
    editor.store("drafts", json!(ids)).await;
    for id in &ids {
        editor.store(id, json!(flat(id, 20))).await;
        editor
            .store(&format!("{id}.history"), history.clone())
            .await;
    }
    editor.drag("left", (8, 8), (9, 8)).await;
    let kept = |suffix| {
        format!("[0, 1, 2, 3, 4].filter(id => localStorage[`flagrush.draft.${{id}}{suffix}`])")
    };
    assert_eq!(editor.eval(&kept(".history")).await, json!([0, 1, 2]));
    assert_eq!(editor.eval(&kept("")).await, json!([0, 1, 2, 3, 4]));
}

/// This is the stored format of a history and of an author's runs, which later releases must open.
#[tokio::test]
async fn a_stored_history_and_run_open() {
    let (editor, _server) = EditorPage::open(Device::SMALL).await;
    let stored: Value = serde_json::from_str(include_str!("draft-with-history.json")).unwrap();
    for (name, data) in stored.as_object().unwrap() {
        editor.store(name, data.clone()).await;
    }
    editor.refresh().await;
    editor.wait_for_text("No route found").await;
    editor.hold_clock().await;
    editor.click("Undo").await;
    editor.wait_for_text("Finishable").await;
    let stones = |draft: Draft| draft.check().unwrap().count(Tile::Stone);
    assert_eq!(stones(editor.saved().await), 0);
}
