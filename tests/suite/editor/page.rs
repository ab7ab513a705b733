//! A browser on the editor, addressed by columns and rows.

use fantoccini::Locator;
use flagrush_shared::level::{Draft, ROWS};
use flagrush_tests::browser::{Browser, Device};
use flagrush_tests::server::Server;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

pub type TilePos = (i32, i32);

pub struct EditorPage(pub Browser);

impl std::ops::Deref for EditorPage {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.0
    }
}

impl EditorPage {
    pub async fn open(device: Device) -> (EditorPage, Server) {
        let editor = EditorPage(Browser::on(device).await);
        let server = Server::start();
        editor.goto(&server.url("#editor")).await;
        editor.wait_for_text("Finishable").await;
        (editor, server)
    }

    /// Where a tile is on the screen, while the view is at the level's left end and not magnified.
    pub async fn point(&self, (column, row): TilePos) -> (f64, f64) {
        let sheet = self
            .eval("document.querySelector('.sheet canvas').getBoundingClientRect().toJSON()")
            .await;
        let [x, y, height] = ["x", "y", "height"].map(|name| sheet[name].as_f64().unwrap());
        let middle = |tile: i32| (f64::from(tile) + 0.5) * height / ROWS as f64;
        (x + middle(column), y + middle(row))
    }

    /// Drags with the `left` or `right` mouse button.
    pub async fn drag(&self, button: &str, from: TilePos, to: TilePos) {
        for (kind, tile) in [
            ("mousePressed", from),
            ("mouseMoved", to),
            ("mouseReleased", to),
        ] {
            let (x, y) = self.point(tile).await;
            let event = json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": 1 });
            self.cdp("Input.dispatchMouseEvent", event).await;
        }
    }

    /// A narrow window hides the name, so this reads it from the page.
    pub async fn wait_for_name(&self, name: &str) {
        let shown = "document.querySelector('.editor > header .name')?.textContent";
        self.wait_for(&format!("{shown} === {}", json!(name))).await;
    }

    /// Replaces the text under Files, Text, and applies it.
    pub async fn paste(&self, text: &str) {
        self.click("Files").await;
        self.click("Text").await;
        let script = format!("document.querySelector('textarea').value = {}", json!(text));
        self.run(&script).await;
        self.click("Apply").await;
    }

    /// Chooses a file under Files, Import. Keep the result until the page has read it.
    pub async fn import(&self, bytes: &[u8]) -> NamedTempFile {
        let file = NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        self.run("HTMLInputElement.prototype.click = () => {}")
            .await;
        self.click("Files").await;
        self.click("Import").await;
        let picker = self.client.find(Locator::Css("input[type=file]")).await;
        let path = file.path().to_str().unwrap();
        picker.unwrap().send_keys(path).await.unwrap();
        file
    }

    /// Holds back the page's requests to addresses that contain `path`, until it runs `release()`.
    pub async fn hold_requests(&self, path: &str) {
        let script = format!(
            "const send = fetch, released = new Promise(resolve => window.release = resolve);
            window.fetch = async (request, options) => {{
                if (String(request.url ?? request).includes('{path}')) await released;
                return send(request, options);
            }}"
        );
        self.run(&script).await;
    }

    /// Puts a version 1 value in the page's storage.
    pub async fn store(&self, name: &str, data: Value) {
        let item = json!(json!({ "version": 1, "data": data }).to_string());
        self.run(&format!("localStorage['flagrush.{name}'] = {item}"))
            .await;
    }

    /// The draft that was saved last.
    pub async fn saved(&self) -> Draft {
        let load = "const load = name => JSON.parse(localStorage['flagrush.' + name]).data";
        let text = self
            .run(&format!("{load}; return load(load('drafts')[0])"))
            .await;
        Draft::parse(text.as_str().unwrap()).unwrap()
    }

    /// Some tiles of one row of that draft's main area.
    pub async fn saved_row(&self, (column, row): TilePos, count: i32) -> String {
        let draft = self.saved().await;
        (column..column + count)
            .map(|column| draft.areas[0].tile(column, row).glyph())
            .collect()
    }
}
