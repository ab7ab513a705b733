//! A browser on the editor, addressed by columns and rows.

use flagrush_shared::level::{Draft, ROWS};
use flagrush_tests::browser::{Browser, Device};
use flagrush_tests::server::Server;
use serde_json::json;

pub type Spot = (i32, i32);

pub struct Desk(pub Browser);

impl std::ops::Deref for Desk {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.0
    }
}

impl Desk {
    pub async fn open(device: Device) -> (Desk, Server) {
        let desk = Desk(Browser::on(device).await);
        let server = Server::start();
        desk.goto(&server.url("#editor")).await;
        desk.wait_for_text("Finishable").await;
        (desk, server)
    }

    /// Where a tile is on the screen, while the view is at the level's left end and not magnified.
    pub async fn point(&self, (column, row): Spot) -> (f64, f64) {
        let sheet = self
            .eval("document.querySelector('.sheet canvas').getBoundingClientRect().toJSON()")
            .await;
        let [x, y, height] = ["x", "y", "height"].map(|name| sheet[name].as_f64().unwrap());
        let middle = |tile: i32| (f64::from(tile) + 0.5) * height / ROWS as f64;
        (x + middle(column), y + middle(row))
    }

    /// Drags with the `left` or `right` mouse button.
    pub async fn drag(&self, button: &str, from: Spot, to: Spot) {
        for (kind, spot) in [
            ("mousePressed", from),
            ("mouseMoved", to),
            ("mouseReleased", to),
        ] {
            let (x, y) = self.point(spot).await;
            let event = json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": 1 });
            self.cdp("Input.dispatchMouseEvent", event).await;
        }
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
    pub async fn saved_row(&self, (column, row): Spot, count: i32) -> String {
        let draft = self.saved().await;
        (column..column + count)
            .map(|column| draft.areas[0].tile(column, row).glyph())
            .collect()
    }
}
