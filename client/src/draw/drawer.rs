//! Draws pictures on the canvas, at places given in art pixels.

use super::art::{self, Sprite};
use super::cache::{ArtCache, GLOW_RADIUS};
use super::canvas::CanvasImage;
use super::paint::{Flip, PLAIN, noise};
use super::view_rect::ViewRect;
use wasm_bindgen::prelude::{JsCast, wasm_bindgen};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

// Most of a frame is calls of `drawImage`. The binding in web-sys passes floats, and wraps each
// call in a closure to catch what it might throw.
#[wasm_bindgen]
extern "C" {
    type RawContext;

    #[wasm_bindgen(method, js_name = drawImage)]
    fn draw_image(
        this: &RawContext,
        source: &HtmlCanvasElement,
        left: i32,
        top: i32,
        part_width: i32,
        part_height: i32,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
    );
}

#[derive(Clone, Copy)]
pub struct SpriteDrawer<'a> {
    pub(super) context: &'a CanvasRenderingContext2d,
    pub(super) cache: &'a ArtCache,
    pub(super) view: ViewRect,
    /// The time that scenery moves by. It stands still under reduced motion.
    pub(super) ambient_ms: f64,
}

impl SpriteDrawer<'_> {
    /// Draws a frame with the middle of its bottom edge here.
    pub fn sprite(&self, sprite: Sprite, x: f64, y: f64, flip: Flip) {
        let ((width, height), (left, top)) = (sprite.size(), sprite.atlas_position());
        let (x, y) = (x - f64::from(width / 2), y - f64::from(height));
        self.part(self.cache.atlas(flip), [left, top, width, height], x, y);
    }

    /// Fills the rectangle `[x, y, width, height]` with a CSS colour.
    pub fn fill(&self, colour: &str, [x, y, width, height]: [f64; 4]) {
        let ((x0, y0), (x1, y1)) = (
            self.view.to_device(x, y),
            self.view.to_device(x + width, y + height),
        );
        self.context.set_fill_style_str(colour);
        self.context.fill_rect(x0, y0, x1 - x0, y1 - y0);
    }

    /// Sets the opacity of what follows, from 0 to 1. Set it back to 1 afterwards.
    pub fn opacity(&self, opacity: f64) {
        self.context.set_global_alpha(opacity);
    }

    /// A count that goes up once in so many milliseconds, for looping animations.
    pub fn animation_step(&self, period_ms: u32) -> u32 {
        (self.ambient_ms / f64::from(period_ms)) as u32
    }

    /// The flickering light of a flame centred here.
    pub fn glow(&self, x: f64, y: f64) {
        let radius = f64::from(GLOW_RADIUS - noise(self.animation_step(90) as i32, x as i32, 4));
        let glow = self.cache.glow();
        self.stretch(
            glow,
            [0, 0, glow.width, glow.width],
            [x - radius, y - radius, 2.0 * radius, 2.0 * radius],
        );
    }

    /// A flame that stands here, and its light.
    pub(super) fn flame(&self, x: i32, y: i32) {
        self.glow(x.into(), f64::from(y - 3));
        self.sprite(
            art::FLAME.frame(self.animation_step(110).wrapping_add(x as u32)),
            x.into(),
            f64::from(y + 1),
            PLAIN,
        );
    }

    /// Draws a whole picture with the top left corner of its bitmap here.
    pub(super) fn picture(&self, picture: &CanvasImage, x: f64, y: f64) {
        let (top, height) = (picture.rows.start, picture.rows.end - picture.rows.start);
        self.part(
            picture,
            [0, top, picture.width, height],
            x,
            y + f64::from(top),
        );
    }

    /// Draws the rectangle `[x, y, width, height]` of a picture's bitmap, at its own size.
    pub(super) fn part(&self, picture: &CanvasImage, part: [i32; 4], x: f64, y: f64) {
        self.stretch(picture, part, [x, y, part[2].into(), part[3].into()]);
    }

    /// Every edge falls on a device pixel, so neighbours meet with no line between them.
    pub(super) fn stretch(
        &self,
        picture: &CanvasImage,
        part: [i32; 4],
        [x, y, width, height]: [f64; 4],
    ) {
        let (x0, y0) = self.view.to_device(x, y);
        let (x1, y1) = self.view.to_device(x + width, y + height);
        self.copy(picture, part, [x0, y0, x1 - x0, y1 - y0]);
    }

    /// As `stretch`, but to a rectangle of device pixels. What is out of view costs no call.
    pub(super) fn copy(
        &self,
        picture: &CanvasImage,
        part: [i32; 4],
        [x, y, width, height]: [f64; 4],
    ) {
        let in_view =
            x < self.view.width && x + width > 0.0 && y < self.view.height && y + height > 0.0;
        if in_view && part[3] > 0 {
            let [left, top, part_width, part_height] = part;
            self.context.unchecked_ref::<RawContext>().draw_image(
                &picture.canvas,
                left,
                top - picture.rows.start,
                part_width,
                part_height,
                x as i32,
                y as i32,
                width as i32,
                height as i32,
            );
        }
    }
}
