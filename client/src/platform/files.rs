//! Text files to and from the player's disk.

use std::rc::Rc;

use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{FileReader, HtmlElement, HtmlInputElement};

use super::{document, http, listen};

/// Far above the widest level and the longest keys file.
const LARGEST_FILE_BYTES: f64 = 4.0 * 1024.0 * 1024.0;

pub fn download(file_name: &str, text: &str) {
    let link: HtmlElement = document()
        .create_element("a")
        .unwrap_throw()
        .unchecked_into();
    let _ = link.set_attribute(
        "href",
        &format!("data:text/plain;charset=utf-8,{}", http::escape(text)),
    );
    let _ = link.set_attribute("download", file_name);
    link.click();
}

/// A chosen file's text, or why it could not be read.
pub type Picked = Result<String, &'static str>;

/// Asks for a file. A byte order mark selects UTF-16. Nothing is called if the player cancels.
pub fn pick(on_picked: Rc<dyn Fn(Picked)>) {
    const ID: &str = "file-picker";
    if let Some(earlier) = document().get_element_by_id(ID) {
        earlier.remove();
    }
    let input: HtmlInputElement = document()
        .create_element("input")
        .unwrap_throw()
        .unchecked_into();
    input.set_id(ID);
    input.set_type("file");
    input.set_hidden(true);
    // Safari only reports the choice to an input that is in the document.
    let _ = dominator::body().append_child(&input);
    let chooser = input.clone();
    listen(
        &input,
        "change",
        Box::new(move |_| read_chosen(&chooser, on_picked.clone())),
    )
    .forget();
    input.click();
}

fn read_chosen(input: &HtmlInputElement, on_picked: Rc<dyn Fn(Picked)>) {
    let Some(file) = input.files().and_then(|files| files.get(0)) else {
        return;
    };
    if file.size() > LARGEST_FILE_BYTES {
        return on_picked(Err("That file is larger than 4 MB."));
    }
    let reader = FileReader::new().unwrap_throw();
    let _ = reader.read_as_text(&file);
    let source = reader.clone();
    let report = move |_: &_| {
        let text = source.result().ok().as_ref().and_then(JsValue::as_string);
        on_picked(text.ok_or("That file could not be read."));
    };
    listen(&reader, "loadend", Box::new(report)).forget();
}
