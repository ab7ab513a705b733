//! What lies over every screen: one dialog, one toast and one warning.

use std::cell::Cell;

use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use super::buttons::button;
use super::element::{El, el};
use super::layout::{heading, row, text};
use super::slot::{Label, Slot};

struct Overlays {
    dialog: HtmlDialogElement,
    dialog_content: Slot,
    warning: Label,
    toast: Slot,
    toast_timer: Cell<Option<Timeout>>,
}

thread_local! {
    static OVERLAYS: Overlays = Overlays {
        dialog: el("dialog", "").node().unchecked_into(),
        dialog_content: Slot::default(),
        warning: Label::new("warning"),
        toast: Slot::default(),
        toast_timer: Cell::new(None),
    };
}

/// Adds the elements that dialogs, toasts and warnings appear in. Call it once.
pub fn mount_overlays() {
    OVERLAYS.with(|overlays| {
        El::wrap(&overlays.dialog)
            .child(overlays.dialog_content.el())
            .mount();
        el("div", "")
            .attr("role", "status")
            .child(overlays.toast.el())
            .mount();
        overlays.warning.el().attr("role", "alert").mount();
    });
}

/// Shows a modal panel until Esc, its close button, [`close_dialog`] or a change of screen.
pub fn dialog(title: &str, content: Vec<El>) {
    OVERLAYS.with(|overlays| {
        let close = button("×", close_dialog)
            .class("small close")
            .label("Close");
        let _ = overlays.dialog.set_attribute("aria-label", title);
        let _ = overlays.dialog.show_modal();
        let panel = el("div", "panel").child(heading(title)).children(content);
        overlays.dialog_content.set(panel.child(close));
    });
}

/// Asks before something that cannot be undone.
pub fn confirm(question: &str, detail: &str, action: &str, on_confirm: Box<dyn Fn()>) {
    let confirm = button(action, move || {
        close_dialog();
        on_confirm();
    });
    let buttons = vec![
        button("Cancel", close_dialog).focused(),
        confirm.class("danger"),
    ];
    dialog(question, vec![text(detail), row(buttons)]);
}

pub fn close_dialog() {
    OVERLAYS.with(|overlays| {
        overlays.dialog.close();
        overlays.dialog_content.clear();
    });
}

pub fn is_dialog_open() -> bool {
    OVERLAYS.with(|overlays| overlays.dialog.open())
}

/// Shows a line for a few seconds, over any open dialog.
pub fn toast(message: &str) {
    OVERLAYS.with(|overlays| {
        let toast = overlays.toast.clone();
        let line = el("p", "toast").attr("popover", "manual").text(message);
        let node = line.node();
        toast.set(line);
        let _ = node.show_popover();
        let reading_ms = 2000 + 50 * message.len() as u32;
        overlays
            .toast_timer
            .set(Some(Timeout::new(reading_ms, move || toast.clear())));
    });
}

/// Shows a line for as long as the page is open.
pub fn warn(message: &str) {
    OVERLAYS.with(|overlays| overlays.warning.set(message));
}
