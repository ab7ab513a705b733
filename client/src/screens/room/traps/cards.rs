//! The cards that a builder chooses from. Each plays a little run into its piece.

use flagrush_shared::traps::Piece;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::course_canvas::TILE_PX;
use super::overlay;
use crate::draw::{AreaView, Framing, Renderer, Scene};
use crate::platform::clock::TICK_MS;
use crate::room::Demo;
use crate::ui::{El, el};

/// After a longer gap between frames, a card does not try to catch up.
const LONGEST_FRAME_MS: f64 = 100.0;

/// A picture of a piece at work.
pub struct DemoCanvas {
    node: HtmlElement,
    renderer: Renderer,
    demo: Demo,
    look: u8,
    played_until_ms: f64,
}

impl DemoCanvas {
    pub fn new(piece: Piece, look: u8) -> Self {
        let node = el("canvas", "trap-demo").attr("aria-hidden", "true").node();
        Self {
            renderer: Renderer::new(node.clone().unchecked_into()),
            node,
            demo: Demo::new(piece),
            look,
            played_until_ms: 0.0,
        }
    }

    pub fn el(&self) -> El {
        El::wrap(&self.node)
    }

    /// Under reduced motion it stays on its first frame.
    pub fn animate(&mut self, now_ms: f64, reduced_motion: bool) {
        self.played_until_ms = self.played_until_ms.max(now_ms - LONGEST_FRAME_MS);
        let mut events = Vec::new();
        while self.played_until_ms < now_ms && !reduced_motion {
            self.played_until_ms += TICK_MS;
            if self.demo.step(&mut events) {
                self.renderer.reset();
                events.clear();
            }
        }
        let (width, height) = (
            f64::from(self.node.client_width()),
            f64::from(self.node.client_height()),
        );
        if width == 0.0 {
            return;
        }
        let zoom = width / (Demo::COLUMNS.len() as f64 * TILE_PX);
        let view = AreaView {
            left_px: (f64::from(Demo::COLUMNS.start) - 0.25) * TILE_PX,
            top_px: Demo::BOTTOM_ROW * TILE_PX - height / zoom,
            zoom,
        };
        self.renderer.show(&events);
        self.renderer.draw(&Scene {
            look: self.look,
            framing: Framing::Fixed(view),
            is_own: false,
            reduced_motion,
            ..Scene::new(&self.demo.run, now_ms)
        });
        if let Some(placed) = self.demo.erasing {
            overlay::cross(&self.renderer.overlay(&view), placed, "#fff3df");
        }
    }
}
