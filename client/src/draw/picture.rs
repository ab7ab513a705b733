//! Bitmaps handed over to the browser, ready to be drawn.

use super::paint::Bitmap;
use std::ops::Range;
use wasm_bindgen::{Clamped, JsCast, UnwrapThrowExt};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

/// The painted rows of a bitmap, on a canvas of their own.
pub struct Picture {
    pub canvas: HtmlCanvasElement,
    pub width: i32,
    /// Which of the bitmap's rows the canvas holds.
    pub rows: Range<i32>,
}

impl Picture {
    pub fn new(bitmap: &Bitmap) -> Self {
        let rows = bitmap.painted_rows();
        Self {
            canvas: canvas_of(bitmap, rows.clone()),
            width: bitmap.width,
            rows,
        }
    }
}

impl Drop for Picture {
    /// Safari counts a canvas against its memory limit until it is collected or emptied.
    fn drop(&mut self) {
        self.canvas.set_width(0);
    }
}

pub fn new_canvas(width: i32, height: i32) -> HtmlCanvasElement {
    let document = web_sys::window()
        .and_then(|window| window.document())
        .unwrap_throw();
    let canvas: HtmlCanvasElement = document
        .create_element("canvas")
        .unwrap_throw()
        .unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    canvas
}

pub fn context_of(canvas: &HtmlCanvasElement) -> CanvasRenderingContext2d {
    canvas
        .get_context("2d")
        .unwrap_throw()
        .unwrap_throw()
        .unchecked_into()
}

pub fn canvas_of(bitmap: &Bitmap, rows: Range<i32>) -> HtmlCanvasElement {
    let canvas = new_canvas(bitmap.width, rows.end - rows.start);
    // No rows make no image, and the canvas stays empty.
    if let Ok(image) =
        ImageData::new_with_u8_clamped_array(Clamped(bitmap.bytes(rows)), bitmap.width as u32)
    {
        let _ = context_of(&canvas).put_image_data(&image, 0.0, 0.0);
    }
    canvas
}

/// Stops the browser from blurring a canvas that CSS enlarges.
pub fn keep_crisp(canvas: &HtmlCanvasElement) {
    let _ = canvas.style().set_property("image-rendering", "pixelated");
}
