//! Panels, text and pictures.

use web_sys::HtmlCanvasElement;

use super::buttons::link;
use super::element::{El, el};
use crate::draw::pictures::{self, Icon};

/// A whole menu screen: a titled panel whose Back button, which Esc presses, leads to `back`.
pub fn page(title: &str, back: &str, content: Vec<El>) -> El {
    let back = link("Back", back).class("small back");
    let header = el("header", "").child(back).child(el("h1", "").text(title));
    el("section", "page")
        .child(header)
        .child(el("div", "page-body").children(content))
}

/// A box in the middle of the screen, as for results.
pub fn panel(content: Vec<El>) -> El {
    el("section", "panel").children(content)
}

pub fn heading(text: &str) -> El {
    el("h2", "").text(text)
}

pub fn text(text: &str) -> El {
    el("p", "").text(text)
}

/// Small print.
pub fn note(text: &str) -> El {
    el("p", "note").text(text)
}

/// Side by side, wrapping when there is no room.
pub fn row(content: Vec<El>) -> El {
    el("div", "row").children(content)
}

pub fn stack(content: Vec<El>) -> El {
    el("div", "stack").children(content)
}

/// A name that someone typed, which cannot reorder or cover what stands beside it.
pub fn name(name: &str) -> El {
    el("bdi", "name").text(name)
}

/// A picture from [`pictures`], hidden from screen readers.
pub fn picture(canvas: HtmlCanvasElement, classes: &str) -> El {
    El::wrap(&canvas).class(classes).attr("aria-hidden", "true")
}

pub fn icon(icon: Icon) -> El {
    picture(pictures::icon(icon), "icon")
}
