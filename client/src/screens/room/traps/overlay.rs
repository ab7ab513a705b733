//! What is drawn over the course for builders, in game pixels.

use flagrush_shared::level::ROWS;
use flagrush_shared::traps::{Placed, Trail, TrapCourse};
use web_sys::CanvasRenderingContext2d as Context;

use super::course_canvas::TILE_PX;

pub const INK: &str = "#171226";
pub const REFUSED: &str = "#ff4757";
/// A longer step in a trail is a respawn, in px.
const LONGEST_STEP_PX: u16 = 72;

/// `[left, top, width, height]`.
pub fn rect_of(placed: Placed) -> [f64; 4] {
    let (width, height) = (placed.piece.width(), placed.piece.height());
    [
        placed.column.into(),
        i32::from(placed.row) + 1 - height,
        width,
        height,
    ]
    .map(|tiles| f64::from(tiles) * TILE_PX)
}

pub fn shade_kept_clear(context: &Context, course: &TrapCourse) {
    context.set_fill_style_str("#17122666");
    context.begin_path();
    let height = ROWS as f64 * TILE_PX;
    for column in course
        .area()
        .column_range()
        .filter(|&it| course.is_kept_clear(it))
    {
        context.rect(f64::from(column) * TILE_PX, -height, TILE_PX, 2.0 * height);
    }
    context.fill();
}

pub fn trail(context: &Context, trail: &Trail, colour: &str) {
    context.begin_path();
    let mut last = (i16::MIN, i16::MIN);
    for &(x, y) in &trail.points {
        if x.abs_diff(last.0).max(y.abs_diff(last.1)) > LONGEST_STEP_PX {
            context.move_to(x.into(), y.into());
        } else {
            context.line_to(x.into(), y.into());
        }
        last = (x, y);
    }
    context.set_line_join("round");
    context.set_global_alpha(0.3);
    stroke(context, INK, 4.5);
    context.set_global_alpha(0.85);
    stroke(context, colour, 2.5);
    context.set_global_alpha(1.0);
}

/// A box round a piece, `margin_px` clear of it.
pub fn frame(context: &Context, placed: Placed, margin_px: f64, colour: &str) {
    let [left, top, width, height] = rect_of(placed);
    context.begin_path();
    context.rect(
        left - margin_px,
        top - margin_px,
        width + 2.0 * margin_px,
        height + 2.0 * margin_px,
    );
    stroke(context, INK, 7.0);
    stroke(context, colour, 3.0);
}

pub fn cross(context: &Context, placed: Placed, colour: &str) {
    let [left, top, width, height] = rect_of(placed);
    let (x, y, arm) = (left + width / 2.0, top + height / 2.0, 11.0);
    context.begin_path();
    for slope in [-1.0, 1.0] {
        context.move_to(x - arm, y - arm * slope);
        context.line_to(x + arm, y + arm * slope);
    }
    stroke(context, INK, 10.0);
    stroke(context, colour, 5.0);
}

fn stroke(context: &Context, colour: &str, width_px: f64) {
    context.set_stroke_style_str(colour);
    context.set_line_width(width_px);
    context.stroke();
}
