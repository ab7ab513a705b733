//! Draws the sky, and the layers of scenery that pass behind the track at their own speeds.

use super::art::Layer;
use super::drawer::SpriteDrawer;
use super::paint::wave;
use super::scenery::{FADE_ROW, HORIZON, LAYER_HEIGHT, LAYER_WIDTH, PaintedLayer};
use super::view_rect::snap;
use flagrush_shared::level::Theme;

/// Clouds keep their places, and only sway this far round them, in art pixels.
const SWAY: f64 = 8.0;
const SWAY_PERIOD_MS: f64 = 24_000.0;

/// Covers the whole canvas.
pub fn draw(drawer: &SpriteDrawer, theme: Theme) {
    let images = drawer.cache.backdrop(theme);
    let view = drawer.view;
    let screen_y = |y: i32| snap(f64::from(y) * view.scale) - view.top;
    let band = |column, row, rows, top: f64, bottom: f64| {
        drawer.copy(
            &images.gradients,
            [column, row, 1, rows],
            [0.0, top, view.width, bottom - top],
        );
    };
    band(
        2,
        0,
        LAYER_HEIGHT,
        screen_y(-LAYER_HEIGHT).min(0.0),
        screen_y(0),
    );
    band(0, 0, LAYER_HEIGHT, screen_y(0), screen_y(LAYER_HEIGHT));
    for (index, layer) in images.theme_art.layers.iter().enumerate() {
        draw_layer(drawer, layer, images.painted(index));
    }
    band(
        1,
        FADE_ROW,
        LAYER_HEIGHT - FADE_ROW,
        screen_y(FADE_ROW),
        screen_y(LAYER_HEIGHT),
    );
    band(
        1,
        LAYER_HEIGHT - 1,
        1,
        screen_y(LAYER_HEIGHT).min(view.height),
        view.height,
    );
}

fn draw_layer(
    drawer: &SpriteDrawer,
    layer: &Layer,
    PaintedLayer { picture, flames }: &PaintedLayer,
) {
    let mut drawer = *drawer;
    let drift = if layer.drifting {
        wave(drawer.ambient_ms / SWAY_PERIOD_MS) * SWAY * drawer.view.scale
    } else {
        0.0
    };
    drawer.view.left = snap(drawer.view.left * f64::from(layer.speed_percent) / 100.0 + drift);
    let mut y = 0;
    loop {
        for copy in drawer.view.strips(LAYER_WIDTH) {
            drawer.picture(picture, f64::from(copy * LAYER_WIDTH), y.into());
            for &(x, flame_y) in flames {
                drawer.flame(copy * LAYER_WIDTH + x, y + flame_y);
            }
        }
        if !layer.tall || f64::from(y) * drawer.view.scale <= drawer.view.top {
            return;
        }
        y -= picture.rows.end.max(HORIZON / 2);
        drawer.view.left += snap(f64::from(LAYER_WIDTH) * 0.38 * drawer.view.scale);
    }
}
