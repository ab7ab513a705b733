//! Text files to and from the player's disk.

use std::rc::Rc;

use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{FileReader, HtmlElement, HtmlInputElement, TextDecoder, TextDecoderOptions};

use super::{body, document, http, listen};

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

pub struct TextFile {
    pub text: String,
    /// Whether it was neither UTF-8 nor marked as UTF-16, and so was read as Windows-1252.
    pub is_windows_1252: bool,
}

/// A chosen file, or why it could not be read.
pub type Opened = Result<TextFile, &'static str>;

/// Asks for a text file. Nothing is called if the player cancels.
pub fn open(on_picked: Rc<dyn Fn(Opened)>) {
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
    let _ = body().append_child(&input);
    let chooser = input.clone();
    listen(
        &input,
        "change",
        Box::new(move |_| read_chosen(&chooser, on_picked.clone())),
    )
    .forget();
    input.click();
}

fn read_chosen(input: &HtmlInputElement, on_picked: Rc<dyn Fn(Opened)>) {
    let Some(file) = input.files().and_then(|files| files.get(0)) else {
        return;
    };
    if file.size() > LARGEST_FILE_BYTES {
        return on_picked(Err("That file is larger than 4 MB."));
    }
    let reader = FileReader::new().unwrap_throw();
    let _ = reader.read_as_array_buffer(&file);
    let source = reader.clone();
    let report = move |_: &_| {
        let bytes = source.result().ok().filter(JsValue::is_object);
        let file = bytes.and_then(|bytes| decode(&js_sys::Uint8Array::new(&bytes).to_vec()));
        on_picked(file.ok_or("That file could not be read."));
    };
    listen(&reader, "loadend", Box::new(report)).forget();
}

fn decode(bytes: &[u8]) -> Option<TextFile> {
    let decode_as = |encoding| {
        let options = TextDecoderOptions::new();
        options.set_fatal(true);
        let decoder = TextDecoder::new_with_label_and_options(encoding, &options).ok()?;
        decoder.decode_with_u8_array(bytes).ok()
    };
    let unicode = match bytes {
        [0xff, 0xfe, ..] => Some(decode_as("utf-16le")?),
        [0xfe, 0xff, ..] => Some(decode_as("utf-16be")?),
        _ => decode_as("utf-8"),
    };
    Some(TextFile {
        is_windows_1252: unicode.is_none(),
        text: unicode.or_else(|| decode_as("windows-1252"))?,
    })
}
