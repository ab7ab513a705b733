//! Names over racers. They may be in any script, so the system's font draws them, once each.

use super::art::Look;
use super::canvas::{CanvasImage, context_of, new_canvas};
use super::drawer::SpriteDrawer;
use super::view_rect::snap;

/// Beyond this many in view, the followed racer's place included, names hide more than they tell.
const MAX_SHOWN: usize = 7;
const MAX_KEPT: usize = 160;
const WIDEST_EMS: f64 = 9.0;

struct NameTag {
    name: String,
    look: u8,
    bot: bool,
    font_size: u32,
    picture: CanvasImage,
}

/// Where a name stands in this frame, in device pixels.
struct TagBounds {
    x: f64,
    y: f64,
    half_width: f64,
}

#[derive(Default)]
pub struct NameTags {
    kept: Vec<NameTag>,
    shown: Vec<TagBounds>,
    font_size: u32,
}

impl NameTags {
    /// Starts a frame.
    pub fn begin(&mut self, drawer: &SpriteDrawer, pixel_ratio: f64) {
        self.shown.clear();
        self.font_size = (drawer.view.scale * 4.7).max(10.0 * pixel_ratio) as u32;
    }

    /// Keeps names off a point, in art pixels.
    pub fn keep_clear(&mut self, drawer: &SpriteDrawer, (x, y): (f64, f64)) {
        let (x, y) = drawer.view.to_device(x, y);
        self.shown.push(TagBounds {
            x,
            y,
            half_width: 0.0,
        });
    }

    /// Draws a name standing on `(x, y)`, unless it would lie on one already drawn.
    pub fn draw(
        &mut self,
        drawer: &SpriteDrawer,
        name: &str,
        look: u8,
        bot: bool,
        (x, y): (f64, f64),
    ) {
        let font_size = self.font_size;
        let (x, y) = drawer.view.to_device(x, y);
        let is_clear = |half: f64| {
            let line = 1.4 * f64::from(font_size);
            self.shown.iter().all(|other| {
                (other.x - x).abs() > other.half_width + half || (other.y - y).abs() > line
            })
        };
        if name.is_empty() || self.shown.len() == MAX_SHOWN || !is_clear(font_size.into()) {
            return;
        }
        let found = self.kept.iter().position(|tag| {
            (tag.look, tag.bot, tag.font_size) == (look, bot, font_size) && tag.name == name
        });
        let index = found.unwrap_or_else(|| {
            if self.kept.len() == MAX_KEPT {
                self.kept.remove(0);
            }
            let picture = paint_tag(
                &[name, if bot { " · bot" } else { "" }].concat(),
                look,
                font_size,
            );
            self.kept.push(NameTag {
                name: name.into(),
                look,
                bot,
                font_size,
                picture,
            });
            self.kept.len() - 1
        });
        let picture = &self.kept[index].picture;
        let (half, height) = (f64::from(picture.width / 2), f64::from(picture.rows.end));
        if is_clear(half) {
            drawer.copy(
                picture,
                [0, 0, picture.width, picture.rows.end],
                [x - half, y - height, picture.width.into(), height],
            );
            self.shown.push(TagBounds {
                x,
                y,
                half_width: half,
            });
        }
    }
}

fn paint_tag(name: &str, look: u8, font_size: u32) -> CanvasImage {
    let canvas = new_canvas(1, 1);
    let context = context_of(&canvas);
    let (font, em) = (
        format!("bold {font_size}px system-ui,sans-serif"),
        f64::from(font_size),
    );
    context.set_font(&font);
    let text_width = context
        .measure_text(name)
        .map_or(0.0, |metrics| metrics.width())
        .min(WIDEST_EMS * em);
    let (width, height) = ((text_width + 0.7 * em) as i32, (1.45 * em) as i32);
    // Sizing a canvas resets its context.
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    context.set_font(&font);
    let edge = snap(0.17 * em);
    context.set_fill_style_str("#171226d8");
    context.fill_rect(0.0, 0.0, width.into(), height.into());
    context.set_fill_style_str(Look::numbered(look).css);
    context.fill_rect(0.0, f64::from(height) - edge, width.into(), edge);
    context.set_fill_style_str("#fff");
    let _ = context.fill_text_with_max_width(name, 0.35 * em, snap(em), text_width);
    CanvasImage {
        canvas,
        width,
        rows: 0..height,
    }
}
