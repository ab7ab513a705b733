//! Which part of an area is in view. Lengths are game px, 32 to a tile, unless they say CSS.

use flagrush_shared::level::ROWS;

use super::grid::TilePos;

/// An x and a y, or a width and a height, in CSS px.
pub type CssPoint = (f64, f64);

pub const TILE_PX: f64 = 32.0;
pub const HEIGHT_PX: f64 = ROWS as f64 * TILE_PX;
const MIN_MAGNIFICATION: f64 = 0.5;
const MAX_MAGNIFICATION: f64 = 3.0;
/// The view can go this far past the right end, to leave room for stretching it.
const END_MARGIN_PX: f64 = 2.0 * TILE_PX;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Viewport {
    pub left: f64,
    pub top: f64,
    /// At 1 the area's height fills the view.
    magnification: f64,
    size_css: CssPoint,
}

impl Default for Viewport {
    fn default() -> Viewport {
        Viewport {
            left: 0.0,
            top: 0.0,
            magnification: 1.0,
            size_css: (HEIGHT_PX, HEIGHT_PX),
        }
    }
}

impl Viewport {
    /// CSS px to a game px.
    pub fn zoom(&self) -> f64 {
        self.size_css.1 / HEIGHT_PX * self.magnification
    }

    pub fn width(&self) -> f64 {
        self.size_css.0 / self.zoom()
    }

    pub fn height(&self) -> f64 {
        self.size_css.1 / self.zoom()
    }

    /// A hidden view has no size, and keeps the one that it had.
    pub fn resize(&mut self, size_css: CssPoint) {
        if size_css.0 > 0.0 && size_css.1 > 0.0 {
            self.size_css = size_css;
        }
    }

    /// Keeps the view on an area of this many columns. Any height to spare is above it.
    pub fn clamp_to(&mut self, columns: usize) {
        self.left = self
            .left
            .min(columns as f64 * TILE_PX + END_MARGIN_PX - self.width())
            .max(0.0);
        self.top = self.top.max(0.0).min(HEIGHT_PX - self.height());
    }

    pub fn tile_at(&self, (x_css, y_css): CssPoint) -> TilePos {
        let tiles = |edge: f64, css: f64| ((edge + css / self.zoom()) / TILE_PX).floor() as i32;
        (tiles(self.left, x_css), tiles(self.top, y_css))
    }

    pub fn middle_css(&self) -> CssPoint {
        (self.size_css.0 / 2.0, self.size_css.1 / 2.0)
    }

    pub fn shows_column(&self, column: i32) -> bool {
        let middle = (f64::from(column) + 0.5) * TILE_PX;
        (self.left..self.left + self.width()).contains(&middle)
    }

    pub fn pan(&mut self, (right_css, down_css): CssPoint) {
        self.left += right_css / self.zoom();
        self.top += down_css / self.zoom();
    }

    /// Magnifies about a point, which stays where it is.
    pub fn magnify(&mut self, factor: f64, about_css: CssPoint) {
        self.pan(about_css);
        self.magnification =
            (self.magnification * factor).clamp(MIN_MAGNIFICATION, MAX_MAGNIFICATION);
        self.pan((-about_css.0, -about_css.1));
    }

    /// Follows one of two fingers from `from` to `to`, while the `other` stays.
    pub fn pinch(&mut self, from: CssPoint, to: CssPoint, other: CssPoint) {
        let distance = |finger: CssPoint| {
            let (across, down) = (finger.0 - other.0, finger.1 - other.1);
            (across * across + down * down).sqrt().max(1.0)
        };
        // The point between two fingers moves half as far as either.
        self.pan(((from.0 - to.0) / 2.0, (from.1 - to.1) / 2.0));
        let between = ((to.0 + other.0) / 2.0, (to.1 + other.1) / 2.0);
        self.magnify(distance(to) / distance(from), between);
    }

    /// While the whole height is in view, a wheel that turns either way scrolls along the level.
    pub fn wheel(&mut self, at: CssPoint, (across, down): CssPoint, zooms: bool) {
        if zooms {
            let factor = 1.0 + down.abs().min(25.0) / 100.0;
            self.magnify(if down < 0.0 { factor } else { 1.0 / factor }, at);
        } else if self.magnification > 1.0 {
            self.pan((across, down));
        } else {
            self.pan((across + down, 0.0));
        }
    }

    pub fn centre_on(&mut self, x: f64) {
        self.left = x - self.width() / 2.0;
    }

    /// Scrolls just enough to show a position, with some tiles to either side of it.
    pub fn reveal(&mut self, (column, row): TilePos) {
        let scroll = |edge: f64, length: f64, tile: i32, margin: f64| {
            let start = f64::from(tile) * TILE_PX;
            edge.max(start + TILE_PX + margin - length)
                .min(start - margin)
        };
        self.left = scroll(self.left, self.width(), column, 2.0 * TILE_PX);
        self.top = scroll(self.top, self.height(), row, 0.0);
    }

    /// How far a pointer at `x_css` is into the strip at either side that scrolls during a drag.
    pub fn edge_push_css(&self, x_css: f64) -> f64 {
        const STRIP_CSS: f64 = 24.0;
        let x_css = x_css.max(-STRIP_CSS).min(self.size_css.0 + STRIP_CSS);
        (x_css - STRIP_CSS).min(0.0) + (x_css + STRIP_CSS - self.size_css.0).max(0.0)
    }
}
