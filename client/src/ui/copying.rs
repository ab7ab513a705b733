//! A field to copy text from.

use super::buttons::button;
use super::controls::{field, input};
use super::element::{El, el};
use super::overlay::toast;
use crate::platform::clipboard;

/// Text that can be selected, with a button that copies it.
pub fn copy_field(label: &str, value: &str) -> El {
    let (input, node) = input("text", value);
    let copy = button("Copy", move || {
        toast(if clipboard::copy(&node) {
            "Copied"
        } else {
            "Copy the selected text by hand"
        });
    });
    el("div", "copy-field")
        .child(field(label, input.flag("readonly", true)))
        .child(copy)
}
