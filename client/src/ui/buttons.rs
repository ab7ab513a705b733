//! Buttons, and links that look like them.

use super::element::{El, el};
use crate::platform::share;

pub fn button(label: &str, on_press: impl Fn() + 'static) -> El {
    fn build(label: &str, on_press: Box<dyn Fn()>) -> El {
        el("button", "button")
            .attr("type", "button")
            .text(label)
            .on("click", move |_| on_press())
    }
    build(label, Box::new(on_press))
}

/// The gold button that most people want, which takes the focus.
pub fn primary(label: &str, on_press: impl Fn() + 'static) -> El {
    button(label, on_press).class("primary").focused()
}

/// A button that leads to an address of this page, given without its `#`.
pub fn link(label: &str, address: &str) -> El {
    el("a", "button")
        .attr("href", &format!("#{address}"))
        .text(label)
}

/// A button that opens the device's share sheet for `url`. None where there is no such sheet.
pub fn share_button(label: &str, title: &str, url: &str) -> Option<El> {
    let (title, url) = (title.to_owned(), url.to_owned());
    share::is_available().then(|| button(label, move || share::share(&title, &url)))
}
