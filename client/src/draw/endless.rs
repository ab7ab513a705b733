//! What only an endless course shows: a setting that changes, and the player's best distance.

use super::art;
use super::pen::{PLAIN, Pen};
use super::pictures::Icon;
use super::scene::feet_of;
use super::window::TILE;
use flagrush_shared::course::endless::{FLOOR_ROW, PIECE_COLUMNS, theme_at};
use flagrush_shared::level::Theme;

/// One setting gives way to the next over this many art pixels.
const BLEND_DISTANCE: i32 = 192;
const MARKER_ROWS: i32 = 7;

/// Draws the backdrop for a racer at `x`, and gives its theme. The next one is painted well
/// ahead, and fades in as its ground arrives.
pub fn draw_backdrop(pen: &Pen, x: i32) -> Theme {
    pen.sheets
        .backdrop(theme_at(x / TILE + 2 * PIECE_COLUMNS))
        .prepare();
    let ahead = x + BLEND_DISTANCE;
    let (theme, next) = (theme_at(x / TILE), theme_at(ahead / TILE));
    pen.sheets.backdrop(theme).draw(pen);
    if next != theme {
        pen.opacity(f64::from(ahead % (PIECE_COLUMNS * TILE)) / f64::from(BLEND_DISTANCE));
        pen.sheets.backdrop(next).draw(pen);
        pen.opacity(1.0);
    }
    theme
}

/// A trophy on a pole, where the racer's box was at `best_x`.
pub fn draw_best_marker(pen: &Pen, best_x: i64) {
    let x = feet_of((best_x, 0)).0;
    let y = |rows_up: i32| f64::from((FLOOR_ROW - rows_up) * TILE);
    for row in 0..MARKER_ROWS {
        pen.sprite(art::POLE, x, y(row), PLAIN);
    }
    pen.sprite(
        art::ICON.frame(Icon::Trophy as u32),
        x,
        y(MARKER_ROWS) + 1.0,
        PLAIN,
    );
    pen.sprite(art::BEST, x, y(MARKER_ROWS) - 12.0, PLAIN);
}
