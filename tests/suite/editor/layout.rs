//! The editor and the pages of levels on the smallest screens.

use flagrush_tests::browser::Device;
use flagrush_tests::server::courses::flat;
use serde_json::{Value, json};

use super::page::EditorPage;

#[tokio::test]
async fn every_control_can_be_reached() {
    for device in [Device::SMALLEST_PHONE, Device::SMALLEST_PHONE_SIDEWAYS] {
        let Device { width, height, .. } = device;
        let (editor, server) = EditorPage::open(device).await;
        let check = async |what: &str| {
            assert_eq!(
                json!(editor.layout_faults().await),
                json!([]),
                "{what} at {width}x{height}"
            );
        };
        check("editor").await;
        let sheet = editor
            .eval("document.querySelector('.sheet').clientHeight")
            .await;
        assert!(sheet.as_u64() >= Some(180), "{sheet} px of level");
        for dialogs in [
            &["Setup"][..],
            &["Help"],
            &["Files"],
            &["Files", "Text"],
            &["Publish"],
        ] {
            for name in dialogs {
                editor.click(name).await;
            }
            check(dialogs[dialogs.len() - 1]).await;
            editor.click("Close").await;
        }
        editor.click("Play").await;
        editor.wait_for_screen("editor-play").await;
        check("play").await;
        editor.click("Edit").await;
        editor.wait_for_screen("editor").await;

        let level = flat("A level with a name that is far too long for a phone", 20);
        let _: Value = server
            .api()
            .player(1)
            .post("api/levels", json!({ "text": level }))
            .await
            .json();
        editor.goto(&server.url("#levels")).await;
        editor
            .wait_for("document.querySelector('.snapshot canvas')")
            .await;
        check("gallery").await;
        editor
            .run("document.querySelector('.gallery a').click()")
            .await;
        editor
            .wait_for("document.querySelector('.showcase .note .name')")
            .await;
        check("level").await;
    }
}
