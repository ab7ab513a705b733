//! Editing by keyboard, mouse and touch, trying the level out, and files.

use fantoccini::Locator;

use flagrush_shared::level::{Catalog, Draft, Style, Theme};
use flagrush_tests::browser::{Device, Key};
use serde_json::json;

use super::desk::Desk;

#[tokio::test]
async fn the_keyboard_paints_undoes_and_plays_from_the_cursor_with_the_server_gone() {
    let (desk, mut server) = Desk::open(Device::SMALL).await;
    server.kill();
    desk.press('w').await;
    desk.key_down(Key::Space).await;
    desk.press(Key::Right).await;
    desk.press(Key::Right).await;
    desk.key_up(Key::Space).await;
    desk.press(Key::Delete).await;
    assert_eq!(desk.saved_row((5, 9), 5).await, ".==..");
    desk.key_down(Key::Control).await;
    desk.press('z').await;
    desk.key_up(Key::Control).await;
    assert_eq!(desk.saved_row((5, 9), 5).await, ".===.");

    let first =
        "localStorage['flagrush.' + JSON.parse(localStorage['flagrush.drafts']).data.at(-1)]";
    desk.run(&format!(
        "{first} = {first}.replace('Untitled', 'Other tab')"
    ))
    .await;
    desk.press(Key::Delete).await;
    assert_eq!(desk.saved().await.name, "Untitled");
    assert!(desk.string(first).await.contains("Other tab"));

    desk.hold_clock().await;
    desk.press(Key::End).await;
    desk.press('p').await;
    assert!(desk.wait_for_screen("editor-play").await.x > 45.0 * 32.0);
    desk.key_down(Key::Right).await;
    desk.frames(20, 5).await;
    desk.key_up(Key::Right).await;
    desk.wait_for_screen("editor").await;
    desk.press(Key::Home).await;
    desk.press('p').await;
    assert_eq!(desk.frames(5, 60).await.tick, 0, "the clock waits");
    desk.key_down(Key::Right).await;
    desk.frames(50, 5).await;
    desk.key_up(Key::Right).await;
    desk.wait_for_text("You finished in").await;
    let recorded =
        "Object.keys(localStorage).filter(name => /best|outbox|ghost/.test(name)).length";
    assert_eq!(desk.eval(recorded).await, 0, "a trial counts for nothing");

    desk.click("Watch the bot").await;
    assert!(desk.frames(60, 60).await.x > 300.0);
    desk.press('p').await;
    desk.wait_for_screen("editor").await;
}

#[tokio::test]
async fn one_finger_paints_and_two_move_the_view() {
    let (desk, _server) = Desk::open(Device::PHONE).await;
    desk.click("Brick").await;
    desk.click("Rectangle").await;
    desk.touch(&[desk.point((2, 4)).await]).await;
    desk.touch(&[desk.point((4, 5)).await]).await;
    desk.touch(&[]).await;
    assert_eq!(desk.saved_row((1, 5), 5).await, ".bbb.");

    let painted = desk.saved().await;
    desk.touch(&[desk.point((7, 2)).await]).await;
    for column in [7, 5, 3] {
        desk.touch(&[desk.point((column, 2)).await, desk.point((column, 8)).await])
            .await;
    }
    desk.touch(&[]).await;
    desk.wait_for("document.querySelector('.overview').style.getPropertyValue('--left') > 30")
        .await;
    assert_eq!(desk.saved().await, painted);
    assert_eq!(
        desk.eval("document.scrollingElement.scrollWidth").await,
        360
    );
}

#[tokio::test]
async fn drafts_outlive_a_refresh_and_go_in_and_out_as_text() {
    let (desk, server) = Desk::open(Device::SMALL).await;
    desk.goto(&server.url("#editor/1-2")).await;
    desk.click("Setup").await;
    desk.fill("Level name", "谷 <b>").await;
    desk.fill("Columns", "2001").await;
    desk.wait_for_text("from 16 to 2000").await;
    desk.fill("Columns", "2000").await;
    desk.choose("Style", "hunter").await;
    desk.click("Done").await;
    desk.click("Theme: halls").await;
    desk.refresh().await;
    desk.wait_for_text("Finishable").await;
    let draft = desk.saved().await;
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

    desk.click("Files").await;
    desk.click("Text").await;
    assert_eq!(
        desk.string("document.querySelector('textarea').value")
            .await,
        draft.to_text()
    );
    desk.run("document.querySelector('textarea').value += 'colour: red'")
        .await;
    desk.click("Apply").await;
    desk.wait_for_text("unknown header key").await;
    desk.click("Close").await;

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("notepad.txt");
    let utf16 = format!("\u{feff}{}", original.to_text().replace('\n', "\r\n"));
    std::fs::write(
        &file,
        utf16
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    )
    .unwrap();
    desk.run("HTMLInputElement.prototype.click = () => {}")
        .await;
    desk.click("Files").await;
    desk.click("Import").await;
    let picker = desk
        .client
        .find(Locator::Css("input[type=file]"))
        .await
        .unwrap();
    picker.send_keys(file.to_str().unwrap()).await.unwrap();
    desk.wait_for("JSON.parse(localStorage['flagrush.drafts']).data.length === 2")
        .await;
    assert_eq!(desk.saved().await, original);

    desk.click("Files").await;
    desk.click("Export").await;
    let download = desk.downloads().join(format!("{}.txt", original.name));
    let deadline = std::time::Instant::now() + flagrush_tests::browser::PATIENCE;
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
        desk.state().await;
    }

    desk.click("Files").await;
    desk.click(&format!("Delete {}", original.name)).await;
    desk.click("Delete").await;
    assert_eq!(desk.saved().await, draft);
}

/// This is the stored format of version 1, which every later release must open.
#[tokio::test]
async fn a_stored_draft_opens_and_an_unreadable_one_is_left_alone() {
    let (desk, _server) = Desk::open(Device::SMALL).await;
    let text = format!(
        "name: Kept\ntime: 300\ntheme: dusk\n\n{}",
        "................\n".repeat(15)
    );
    let stored = json!({
        "flagrush.drafts": r#"{"version":1,"data":["draft.00000000000000aa","draft.00000000000000bb"]}"#,
        "flagrush.draft.00000000000000aa": "{broken",
        "flagrush.draft.00000000000000bb": json!({ "version": 1, "data": text }).to_string(),
    });
    desk.run(&format!("Object.assign(localStorage, {stored})"))
        .await;
    desk.refresh().await;
    desk.wait_for_text("1 fault").await;
    desk.press(Key::Space).await;
    assert_eq!(
        (desk.saved().await.name, desk.saved_row((5, 9), 3).await),
        ("Kept".into(), ".#.".into())
    );
    assert_eq!(
        desk.string("localStorage['flagrush.draft.00000000000000aa']")
            .await,
        "{broken"
    );
}
