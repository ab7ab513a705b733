//! Names over racers. They may be in any script, so the system's font draws them, once each.

use super::art::Look;
use super::canvas::{CanvasImage, context_of, new_canvas};
use super::drawer::SpriteDrawer;
use super::scene::TagKind;
use super::view_rect::{snap, within};

/// Beyond this many in view, the followed racer's place included, names hide more than they tell.
const MAX_SHOWN: usize = 7;
/// Where racers stand still, more fit, and a name may go this many lines up to find a place.
const MAX_STACKED: usize = 17;
const MAX_LINES_UP: u32 = 2;
const MAX_KEPT: usize = 160;
const WIDEST_EMS: f64 = 9.0;

struct NameTag {
    name: String,
    look: u8,
    kind: TagKind,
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
    may_stack: bool,
    font_size: u32,
}

impl NameTags {
    /// Starts a frame.
    pub fn begin(&mut self, drawer: &SpriteDrawer, pixel_ratio: f64, may_stack: bool) {
        self.shown.clear();
        self.may_stack = may_stack;
        self.font_size = within(
            drawer.view.scale * 4.7,
            10.0 * pixel_ratio,
            20.0 * pixel_ratio,
        ) as u32;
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
        kind: TagKind,
        (x, y): (f64, f64),
    ) {
        let font_size = self.font_size;
        let (x, y) = drawer.view.to_device(x, y);
        let line = 1.5 * f64::from(font_size);
        let (most, lines_up) = if self.may_stack {
            (MAX_STACKED, MAX_LINES_UP)
        } else {
            (MAX_SHOWN, 0)
        };
        let free_y = |half: f64| {
            let is_clear = |y: &f64| {
                (self.shown.iter()).all(|other| {
                    (other.x - x).abs() > other.half_width + half || (other.y - y).abs() >= line
                })
            };
            (0..=lines_up)
                .map(|up| y - f64::from(up) * line.ceil())
                .find(is_clear)
        };
        if name.is_empty() || self.shown.len() == most || free_y(font_size.into()).is_none() {
            return;
        }
        let found = self.kept.iter().position(|tag| {
            (tag.look, tag.kind, tag.font_size) == (look, kind, font_size) && tag.name == name
        });
        let index = found.unwrap_or_else(|| {
            if self.kept.len() == MAX_KEPT {
                self.kept.remove(0);
            }
            let picture = paint_tag(name, kind, look, font_size);
            self.kept.push(NameTag {
                name: name.into(),
                look,
                kind,
                font_size,
                picture,
            });
            self.kept.len() - 1
        });
        let picture = &self.kept[index].picture;
        let (half, height) = (f64::from(picture.width / 2), f64::from(picture.rows.end));
        if let Some(y) = free_y(half) {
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

fn paint_tag(name: &str, kind: TagKind, look: u8, font_size: u32) -> CanvasImage {
    let name = &match kind {
        TagKind::Player => name.to_owned(),
        TagKind::Ready => format!("✓ {name}"),
        TagKind::Ghost => format!("{name} · ghost"),
        TagKind::Bot => format!("{name} · bot"),
    };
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
    context.set_fill_style_str(if kind == TagKind::Ready {
        "#1f6549"
    } else {
        "#171226d8"
    });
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
