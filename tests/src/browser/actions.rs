//! Clicks, taps and key presses that come through the browser, as a person's do.

use std::time::Duration;

use fantoccini::actions::{
    InputSource, KeyAction, KeyActions, MOUSE_BUTTON_LEFT, MouseActions, PointerAction,
};
use fantoccini::key::Key;
use serde_json::{Value, json};

use super::session::Browser;

impl Browser {
    /// Waits for an enabled button, link or switch with this text or label, and clicks or taps it.
    pub async fn click(&self, name: &str) {
        let (x, y) = self
            .centre(&format!("probe.control({})", json!(name)))
            .await;
        self.click_at(x, y).await;
    }

    pub async fn click_at(&self, x: f64, y: f64) {
        if self.touch {
            self.touch(&[(x, y)]).await;
            return self.touch(&[]).await;
        }
        let button = MOUSE_BUTTON_LEFT;
        let actions = MouseActions::new("mouse".into())
            .then(PointerAction::MoveTo {
                duration: Some(Duration::ZERO),
                x: x.round(),
                y: y.round(),
            })
            .then(PointerAction::Down { button })
            .then(PointerAction::Up { button });
        self.client.perform_actions(actions).await.expect("click");
    }

    /// Waits until the first match of a CSS selector is still and uncovered, and gives its middle.
    pub async fn locate(&self, selector: &str) -> (f64, f64) {
        self.centre(&format!("document.querySelector({})", json!(selector)))
            .await
    }

    async fn centre(&self, element: &str) -> (f64, f64) {
        serde_json::from_value(self.wait_for(&format!("probe.centre({element})")).await)
            .expect("a point")
    }

    /// Puts or slides fingers onto these points, the first finger first. No points lifts them all.
    pub async fn touch(&self, points: &[(f64, f64)]) {
        let fingers: Vec<Value> = points
            .iter()
            .enumerate()
            .map(|(id, (x, y))| json!({ "id": id, "x": x, "y": y }))
            .collect();
        let kind = if points.is_empty() {
            "touchEnd"
        } else {
            "touchStart"
        };
        self.cdp(
            "Input.dispatchTouchEvent",
            json!({ "type": kind, "touchPoints": fingers }),
        )
        .await;
    }

    /// Taps a point with a second finger, while the first stays down on `held`.
    pub async fn tap_while_holding(&self, held: (f64, f64), (x, y): (f64, f64)) {
        self.touch(&[held, (x, y)]).await;
        let lifted = json!({ "type": "touchEnd", "touchPoints": [{ "id": 1, "x": x, "y": y }] });
        self.cdp("Input.dispatchTouchEvent", lifted).await;
    }

    /// Replaces the text of the field with this label, and presses Enter.
    pub async fn fill(&self, label: &str, text: &str) {
        self.wait_for(&format!(
            "(field => field && (field.focus(), field.select(), true))(probe.control({}))",
            json!(label)
        ))
        .await;
        self.cdp("Input.insertText", json!({ "text": text })).await;
        self.press(Key::Enter).await;
    }

    /// Picks the first option that contains `option`, in the select with this label.
    pub async fn choose(&self, label: &str, option: &str) {
        self.wait_for(&format!(
            "probe.choose({}, {})",
            json!(label),
            json!(option)
        ))
        .await;
    }

    /// Presses and releases a letter or a [`Key`].
    pub async fn press(&self, key: impl Into<char>) {
        let value = key.into();
        self.keys([KeyAction::Down { value }, KeyAction::Up { value }])
            .await;
    }

    pub async fn key_down(&self, key: impl Into<char>) {
        self.keys([KeyAction::Down { value: key.into() }]).await;
    }

    pub async fn key_up(&self, key: impl Into<char>) {
        self.keys([KeyAction::Up { value: key.into() }]).await;
    }

    async fn keys(&self, steps: impl IntoIterator<Item = KeyAction>) {
        let actions = steps
            .into_iter()
            .fold(KeyActions::new("keyboard".into()), KeyActions::then);
        self.client
            .perform_actions(actions)
            .await
            .expect("press keys");
    }
}
