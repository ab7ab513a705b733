//! What only an endless course shows: a theme that changes, and the player's best distance.

use super::art::{self, Icon};
use super::backdrop;
use super::drawer::SpriteDrawer;
use super::paint::PLAIN;
use super::scene::feet_of;
use super::view_rect::TILE;
use flagrush_shared::course::endless::{FLOOR_ROW, PIECE_COLUMNS, theme_at};
use flagrush_shared::level::Theme;

/// One theme fades into the next over this many art pixels.
const BLEND_DISTANCE: i32 = 192;
const MARKER_ROWS: i32 = 7;

/// Draws the backdrop for a racer at `x`, and gives its theme. The next one is painted well
/// ahead, and fades in as its ground arrives.
pub fn draw_backdrop(drawer: &SpriteDrawer, x: i32) -> Theme {
    drawer
        .cache
        .backdrop(theme_at(x / TILE + 2 * PIECE_COLUMNS))
        .prepare();
    let ahead = x + BLEND_DISTANCE;
    let (theme, next) = (theme_at(x / TILE), theme_at(ahead / TILE));
    backdrop::draw(drawer, theme);
    if next != theme {
        drawer.opacity(f64::from(ahead % (PIECE_COLUMNS * TILE)) / f64::from(BLEND_DISTANCE));
        backdrop::draw(drawer, next);
        drawer.opacity(1.0);
    }
    theme
}

/// A trophy on a pole, where the racer's box was at `best_x`.
pub fn draw_best_marker(drawer: &SpriteDrawer, best_x: i64) {
    let x = feet_of((best_x, 0)).0;
    let y = |rows_up: i32| f64::from((FLOOR_ROW - rows_up) * TILE);
    for row in 0..MARKER_ROWS {
        drawer.sprite(art::POLE, x, y(row), PLAIN);
    }
    drawer.sprite(
        art::ICON.frame(Icon::Trophy as u32),
        x,
        y(MARKER_ROWS) + 1.0,
        PLAIN,
    );
    drawer.sprite(art::BEST, x, y(MARKER_ROWS) - 12.0, PLAIN);
}
