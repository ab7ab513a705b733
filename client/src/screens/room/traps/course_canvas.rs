//! A close view of the course, with no run in it.

use std::cell::{Cell, RefCell};

use flagrush_shared::level::{Area, ROWS, Style};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlElement};

use crate::draw::{AreaView, BuilderMark, Renderer};
use crate::platform::window;
use crate::ui::{El, el};

/// Game pixels to a tile.
pub const TILE_PX: f64 = 32.0;
/// The least that is in view, in tiles.
const LEAST_SHOWN: (f64, f64) = (12.0, 13.25);

pub struct CourseCanvas {
    node: HtmlElement,
    renderer: RefCell<Renderer>,
    /// As it was last drawn, and how many columns that showed.
    shown: Cell<(AreaView, f64)>,
}

impl Default for CourseCanvas {
    fn default() -> Self {
        let node = el("canvas", "trap-course").node();
        let view = AreaView {
            left_px: 0.0,
            top_px: 0.0,
            zoom: 1.0,
        };
        Self {
            renderer: RefCell::new(Renderer::new(node.clone().unchecked_into())),
            node,
            shown: Cell::new((view, LEAST_SHOWN.0)),
        }
    }
}

impl CourseCanvas {
    pub fn el(&self) -> El {
        El::wrap(&self.node).attr("role", "img").label("The course")
    }

    /// The columns at the left and right edges.
    pub fn span(&self) -> std::ops::Range<f64> {
        let (view, columns) = self.shown.get();
        view.left_px / TILE_PX..view.left_px / TILE_PX + columns
    }

    pub fn tile_css(&self) -> f64 {
        self.shown.get().0.zoom * TILE_PX
    }

    /// The column and row at a point of the canvas.
    pub fn cell_at(&self, (x_css, y_css): (f64, f64)) -> (i32, i32) {
        let view = self.shown.get().0;
        let tile =
            |corner_px: f64, css: f64| ((corner_px + css / view.zoom) / TILE_PX).floor() as i32;
        (tile(view.left_px, x_css), tile(view.top_px, y_css))
    }

    /// Draws as near to `middle_column` as the course's ends allow. Gives a context for drawing
    /// over it, in game pixels.
    pub fn draw(
        &self,
        area: &Area,
        marks: &[BuilderMark],
        middle_column: f64,
        now_ms: f64,
    ) -> CanvasRenderingContext2d {
        let (width, height) = (
            f64::from(self.node.client_width()),
            f64::from(self.node.client_height()),
        );
        let fitted = (width / LEAST_SHOWN.0).min(height / LEAST_SHOWN.1).max(1.0) / TILE_PX;
        // Art pixels are whole device pixels wherever there is room for that.
        let art_pixel = 2.0 * window().device_pixel_ratio();
        let whole = (fitted * art_pixel).floor() / art_pixel;
        let zoom = if whole > 0.75 * fitted { whole } else { fitted };
        let columns = width / zoom / TILE_PX;
        let left = (middle_column - columns / 2.0)
            .min(area.columns.len() as f64 - columns)
            .max(0.0);
        // A short view loses sky, and a tall one gains some ground as well.
        let spare_px = height / zoom - ROWS as f64 * TILE_PX;
        let view = AreaView {
            left_px: left * TILE_PX,
            top_px: spare_px.max(0.0) * 0.4 - spare_px,
            zoom,
        };
        self.shown.set((view, columns));
        let mut renderer = self.renderer.borrow_mut();
        renderer.draw_area(area, Style::Classic, &view, now_ms);
        renderer.draw_builder_marks(marks, &view);
        renderer.overlay(&view)
    }
}
