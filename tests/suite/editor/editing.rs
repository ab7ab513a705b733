//! Editing by keyboard, mouse and touch, trying the level out, and files.

use flagrush_shared::level::{Catalog, Draft, Style, Theme};
use flagrush_tests::browser::{Device, Key};
use flagrush_tests::server::courses::flat;
use serde_json::json;

use super::page::EditorPage;

#[tokio::test]
async fn the_keyboard_paints_undoes_and_plays_from_the_cursor_with_the_server_gone() {
    let (editor, mut server) = EditorPage::open(Device::SMALL).await;
    server.kill();
    editor.press('w').await;
    editor.key_down(Key::Space).await;
    editor.press(Key::Right).await;
    editor.press(Key::Right).await;
    editor.key_up(Key::Space).await;
    editor.press(Key::Delete).await;
    assert_eq!(editor.saved_row((5, 9), 5).await, ".==..");
    editor.key_down(Key::Control).await;
    editor.press('z').await;
    editor.key_up(Key::Control).await;
    assert_eq!(editor.saved_row((5, 9), 5).await, ".===.");

    let first =
        "localStorage['flagrush.' + JSON.parse(localStorage['flagrush.drafts']).data.at(-1)]";
    editor
        .run(&format!(
            "{first} = {first}.replace('Untitled', 'Other tab')"
        ))
        .await;
    editor.press(Key::Delete).await;
    assert_eq!(editor.saved().await.name, "Untitled");
    assert!(editor.string(first).await.contains("Other tab"));

    editor.hold_clock().await;
    editor.press(Key::End).await;
    editor.press('p').await;
    assert!(editor.wait_for_screen("editor-play").await.x > 45.0 * 32.0);
    editor.key_down(Key::Right).await;
    editor.frames(20, 5).await;
    editor.key_up(Key::Right).await;
    editor.wait_for_screen("editor").await;
    editor.press(Key::Home).await;
    editor.press('p').await;
    assert_eq!(editor.frames(5, 60).await.tick, 0, "the clock waits");
    editor.key_down(Key::Right).await;
    editor.frames(50, 5).await;
    editor.key_up(Key::Right).await;
    editor.wait_for_text("You finished in").await;
    let recorded =
        "Object.keys(localStorage).filter(name => /best|outbox|ghost/.test(name)).length";
    assert_eq!(
        editor.eval(recorded).await,
        0,
        "a test play counts for nothing"
    );

    editor.click("Watch the bot").await;
    assert!(editor.frames(60, 60).await.x > 300.0);
    editor.press('p').await;
    editor.wait_for_screen("editor").await;
}

#[tokio::test]
async fn one_finger_paints_and_two_move_the_view() {
    let (editor, _server) = EditorPage::open(Device::PHONE).await;
    editor.click("Brick").await;
    editor.click("Rectangle").await;
    editor.touch(&[editor.point((2, 4)).await]).await;
    editor.touch(&[editor.point((4, 5)).await]).await;
    editor.touch(&[]).await;
    assert_eq!(editor.saved_row((1, 5), 5).await, ".bbb.");

    let painted = editor.saved().await;
    editor.touch(&[editor.point((7, 2)).await]).await;
    for column in [7, 5, 3] {
        editor
            .touch(&[
                editor.point((column, 2)).await,
                editor.point((column, 8)).await,
            ])
            .await;
    }
    editor.touch(&[]).await;
    editor
        .wait_for("document.querySelector('.overview').style.getPropertyValue('--left') > 30")
        .await;
    assert_eq!(editor.saved().await, painted);
    assert_eq!(
        editor.eval("document.scrollingElement.scrollWidth").await,
        360
    );
}

#[tokio::test]
async fn drafts_outlive_a_refresh_and_go_in_and_out_as_text() {
    let (editor, server) = EditorPage::open(Device::SMALL).await;
    editor.goto(&server.url("#editor/1-2")).await;
    editor.click("Setup").await;
    editor.fill("Level name", "谷 <b>").await;
    editor.fill("Columns", "2001").await;
    editor.wait_for_text("from 16 to 2000").await;
    editor.fill("Columns", "2000").await;
    editor.choose("Style", "hunter").await;
    editor.click("Done").await;
    editor.click("Theme: halls").await;
    editor.refresh().await;
    editor.wait_for_text("Finishable").await;
    let draft = editor.saved().await;
    let original = Catalog::built_in().get("1-2").unwrap().level.to_draft();
    let main = &draft.areas[0];
    assert_eq!(
        (
            draft.name.as_str(),
            draft.style,
            main.theme,
            main.columns.len()
        ),
        ("谷 <b>", Style::Hunter, Theme::Halls, 2000)
    );
    assert!(main.columns.starts_with(&original.areas[0].columns));

    editor.click("Files").await;
    editor.click("Text").await;
    assert_eq!(
        editor
            .string("document.querySelector('textarea').value")
            .await,
        draft.to_text()
    );
    editor
        .run("document.querySelector('textarea').value += 'colour: red'")
        .await;
    editor.click("Apply").await;
    editor.wait_for_text("unknown header key").await;
    editor.click("Close").await;

    let utf16 = format!("\u{feff}{}", original.to_text().replace('\n', "\r\n"));
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let _file = editor.import(&utf16).await;
    editor
        .wait_for("JSON.parse(localStorage['flagrush.drafts']).data.length === 2")
        .await;
    assert_eq!(editor.saved().await, original);

    editor.click("Files").await;
    editor.click("Export").await;
    let download = editor.downloads().join(format!("{}.txt", original.name));
    let deadline = std::time::Instant::now() + flagrush_tests::browser::WAIT_TIMEOUT;
    while std::fs::read_to_string(&download)
        .ok()
        .and_then(|text| Draft::parse(&text).ok())
        .as_ref()
        != Some(&original)
    {
        assert!(
            std::time::Instant::now() < deadline,
            "the export never arrived"
        );
        editor.state().await;
    }

    editor.click("Files").await;
    editor.click(&format!("Delete {}", original.name)).await;
    editor.click("Delete").await;
    assert_eq!(editor.saved().await, draft);
}

#[tokio::test]
async fn the_clock_is_set_in_seconds_and_named_when_it_is_too_short() {
    let (editor, _server) = EditorPage::open(Device::SMALL).await;
    let clock = "probe.control('Clock, seconds').value";
    editor.click("Setup").await;
    assert_eq!(editor.string(clock).await, "120");
    editor.fill("Clock, seconds", "3").await;
    editor.click("Done").await;
    assert_eq!(editor.saved().await.time, 8);
    editor.wait_for_text("Clock too short").await;
    editor.click("Publish").await;
    editor.wait_for_text("The clock runs out after 3.2 s").await;
}

#[tokio::test]
async fn a_windows_1252_file_opens_with_a_message() {
    let (editor, _server) = EditorPage::open(Device::SMALL).await;
    let bytes: Vec<u8> = flat("Höhe \u{80}", 20).chars().map(|c| c as u8).collect();
    let _file = editor.import(&bytes).await;
    editor.wait_for_text("read as Windows-1252").await;
    assert_eq!(editor.saved().await.name, "Höhe €");
}

/// This is the stored format of version 1, which every later release must open.
#[tokio::test]
async fn a_stored_draft_opens_and_an_unreadable_one_is_left_alone() {
    let (editor, _server) = EditorPage::open(Device::SMALL).await;
    let text = format!(
        "name: Kept\ntime: 300\ntheme: dusk\n\n{}",
        "................\n".repeat(15)
    );
    let stored = json!({
        "flagrush.drafts": r#"{"version":1,"data":["draft.00000000000000aa","draft.00000000000000bb"]}"#,
        "flagrush.draft.00000000000000aa": "{broken",
        "flagrush.draft.00000000000000bb": json!({ "version": 1, "data": text }).to_string(),
    });
    editor
        .run(&format!("Object.assign(localStorage, {stored})"))
        .await;
    editor.refresh().await;
    editor.wait_for_text("1 fault").await;
    editor.press(Key::Space).await;
    assert_eq!(
        (editor.saved().await.name, editor.saved_row((5, 9), 3).await),
        ("Kept".into(), ".#.".into())
    );
    assert_eq!(
        editor
            .string("localStorage['flagrush.draft.00000000000000aa']")
            .await,
        "{broken"
    );
}
