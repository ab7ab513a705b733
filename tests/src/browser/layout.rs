//! Checks that a screen fits its window.

use serde_json::json;

use super::session::Browser;

const LAYOUT: &str = include_str!("layout.js");

impl Browser {
    /// Controls that are unnamed, out of reach or covered, and text that is cut off.
    pub async fn layout_faults(&self) -> Vec<String> {
        let faults = self.run(&format!("{LAYOUT}\nreturn layout.faults()")).await;
        serde_json::from_value(faults).expect("a list of faults")
    }

    /// Whether all of the first match of a CSS selector shows, uncovered, without scrolling.
    pub async fn is_in_full_view(&self, selector: &str) -> bool {
        let element = format!("document.querySelector({})", json!(selector));
        self.run(&format!("{LAYOUT}\nreturn layout.isInFullView({element})"))
            .await
            == true
    }
}
