//! A canvas whose pixels are kept one to one with the device's.

use super::cache::ArtCache;
use super::canvas::{invalidate_images_on, keep_crisp};
use super::drawer::SpriteDrawer;
use super::view_rect::{ViewRect, snap};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::{Closure, JsCast, UnwrapThrowExt};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ResizeObserver};

pub struct Surface {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    cache: Rc<ArtCache>,
    browser: web_sys::Window,
    /// In device pixels.
    pub size: (f64, f64),
    pub pixel_ratio: f64,
    /// Reading the canvas's box makes the browser lay the page out, so it is read only when this is set.
    resized: Rc<Cell<bool>>,
    has_overlay: bool,
    observer: ResizeObserver,
    _on_resize: Closure<dyn FnMut()>,
}

impl Surface {
    pub fn new(canvas: HtmlCanvasElement) -> Self {
        keep_crisp(&canvas);
        invalidate_images_on("contextrestored", &canvas);
        let options = js_sys::Object::new();
        let _ = js_sys::Reflect::set(&options, &"alpha".into(), &false.into());
        let context = canvas
            .get_context_with_context_options("2d", &options)
            .unwrap_throw()
            .unwrap_throw();
        let resized = Rc::new(Cell::new(true));
        let flag = Rc::clone(&resized);
        let on_resize = Closure::<dyn FnMut()>::new(move || flag.set(true));
        let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).unwrap_throw();
        observer.observe(&canvas);
        Self {
            canvas,
            context: context.unchecked_into(),
            cache: ArtCache::current(),
            browser: web_sys::window().unwrap_throw(),
            size: (0.0, 0.0),
            pixel_ratio: 1.0,
            resized,
            has_overlay: false,
            observer,
            _on_resize: on_resize,
        }
    }

    /// Returns whether the browser has dropped canvases since the last frame.
    pub fn begin_frame(&mut self) -> bool {
        if std::mem::take(&mut self.has_overlay) {
            self.context.restore();
        }
        let were_dropped = self.cache.is_stale();
        if were_dropped {
            self.cache = ArtCache::current();
            // A restored context has its default settings, and `fit` sets ours again.
            self.resized.set(true);
        }
        self.fit();
        were_dropped
    }

    /// The context, set to draw in game pixels until the next frame.
    pub fn overlay(
        &mut self,
        ViewRect {
            scale, left, top, ..
        }: ViewRect,
    ) -> CanvasRenderingContext2d {
        if !std::mem::replace(&mut self.has_overlay, true) {
            self.context.save();
        }
        let _ = self
            .context
            .set_transform(scale / 2.0, 0.0, 0.0, scale / 2.0, -left, -top);
        self.context.clone()
    }

    fn fit(&mut self) {
        let ratio = self.browser.device_pixel_ratio();
        if !self.resized.replace(false) && ratio == self.pixel_ratio {
            return;
        }
        // The browser snaps each edge of the box to a device pixel in the same way.
        let css = self.canvas.get_bounding_client_rect();
        let between = |from: f64, to: f64| snap(to * ratio) - snap(from * ratio);
        self.size = (
            between(css.left(), css.right()),
            between(css.top(), css.bottom()),
        );
        self.pixel_ratio = ratio;
        self.canvas.set_width(self.size.0 as u32);
        self.canvas.set_height(self.size.1 as u32);
        self.context.set_image_smoothing_enabled(false);
    }

    pub fn drawer(&self, view: ViewRect, ambient_ms: f64) -> SpriteDrawer<'_> {
        SpriteDrawer {
            context: &self.context,
            cache: &self.cache,
            view,
            ambient_ms,
        }
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
