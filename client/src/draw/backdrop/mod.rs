//! The sky, and the layers of scenery that pass behind the track at their own speeds.

mod air;
mod brush;
mod buildings;
mod land;

use super::art::{self, Sprite};
use super::paint::{Bitmap, Colour, Ramp, wave};
use super::pen::Pen;
use super::picture::Picture;
use super::setting::Setting;
use super::window::{LEVEL_HEIGHT, snap};
use std::cell::OnceCell;

/// A layer repeats after this many art pixels, and joins up with itself.
const LAYER_WIDTH: i32 = 640;
const LAYER_HEIGHT: i32 = LEVEL_HEIGHT;
const HORIZON: i32 = 160;
/// Where the backdrop starts to fade into the depths: just above the usual ground.
const BRINK: i32 = 204;
/// Clouds keep their places, and only sway this far round them, in art pixels.
const SWAY: f64 = 8.0;
const SWAY_PERIOD_MS: f64 = 24_000.0;

pub struct Layer {
    /// How fast it passes, beside the track's 100.
    pub speed_percent: u8,
    pub haze_percent: u8,
    /// Whether the wind sways it.
    pub drifting: bool,
    /// Whether it repeats upward, on a screen that shows far more sky than the level has.
    pub tall: bool,
    pub strokes: &'static [Stroke],
}

/// Paints `count` things across a layer, within `spread` of the row `y`. docs/art.md has the exceptions.
pub struct Stroke {
    pub shape: Shape,
    pub ramp: Ramp,
    pub count: u8,
    pub y: u8,
    pub spread: u8,
    pub size: i16,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Disc,
    Stars,
    Clouds,
    Billows,
    Mist,
    Water,
    Beams,
    Hills,
    Peaks,
    Hanging,
    Cliffs,
    Islands,
    Bank,
    Trees,
    Pines,
    Wall,
    Ramparts,
    Towers,
    Arches,
    Panes,
    Windows,
    Pillars,
    Sconces,
    Stamp(Sprite),
}

struct Painted {
    picture: Picture,
    flames: Vec<(i32, i32)>,
}

pub struct Backdrop {
    setting: &'static Setting,
    /// A column each of the sky, the fade into the depths, and the sky above the level.
    gradients: Picture,
    layers: Vec<OnceCell<Painted>>,
}

impl Backdrop {
    pub fn new(setting: &'static Setting) -> Self {
        let mut gradients = Bitmap::new(3, LAYER_HEIGHT);
        let zenith = sky_colour(setting, 0);
        for y in 0..LAYER_HEIGHT {
            gradients.set(0, y, sky_colour(setting, y / 4 * 4));
            let depth = ((y - BRINK) / 4 * 100 / ((LAYER_HEIGHT - 1 - BRINK) / 4)).max(0);
            gradients.set(1, y, art::colour(setting.deep).faded(depth));
            gradients.set(
                2,
                y,
                zenith.mix(zenith.lit_by(zenith), (LAYER_HEIGHT - 1 - y) / 4),
            );
        }
        let layers = setting.layers.iter().map(|_| OnceCell::new()).collect();
        Self {
            setting,
            gradients: Picture::new(&gradients),
            layers,
        }
    }

    /// Paints one more layer, so that no single frame has to paint them all.
    pub fn prepare(&self) {
        if let Some(index) = self.layers.iter().position(|layer| layer.get().is_none()) {
            self.painted(index);
        }
    }

    fn painted(&self, index: usize) -> &Painted {
        self.layers[index].get_or_init(|| {
            let (bitmap, flames) = brush::paint(
                &self.setting.layers[index],
                sky_colour(self.setting, HORIZON),
            );
            Painted {
                picture: Picture::new(&bitmap),
                flames,
            }
        })
    }

    /// Covers the whole canvas.
    pub fn draw(&self, pen: &Pen) {
        let window = pen.window;
        let screen_y = |y: i32| snap(f64::from(y) * window.scale) - window.top;
        let band = |column, row, rows, top: f64, bottom: f64| {
            pen.copy(
                &self.gradients,
                [column, row, 1, rows],
                [0.0, top, window.width, bottom - top],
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
        for (index, layer) in self.setting.layers.iter().enumerate() {
            draw_layer(pen, layer, self.painted(index));
        }
        band(
            1,
            BRINK,
            LAYER_HEIGHT - BRINK,
            screen_y(BRINK),
            screen_y(LAYER_HEIGHT),
        );
        band(
            1,
            LAYER_HEIGHT - 1,
            1,
            screen_y(LAYER_HEIGHT).min(window.height),
            window.height,
        );
    }
}

fn draw_layer(pen: &Pen, layer: &Layer, Painted { picture, flames }: &Painted) {
    let mut pen = *pen;
    let drift = if layer.drifting {
        wave(pen.ambient_ms / SWAY_PERIOD_MS) * SWAY * pen.window.scale
    } else {
        0.0
    };
    pen.window.left = snap(pen.window.left * f64::from(layer.speed_percent) / 100.0 + drift);
    let mut y = 0;
    loop {
        for copy in pen.window.strips(LAYER_WIDTH) {
            pen.picture(picture, f64::from(copy * LAYER_WIDTH), y.into());
            for &(x, flame_y) in flames {
                pen.flame(copy * LAYER_WIDTH + x, y + flame_y);
            }
        }
        if !layer.tall || f64::from(y) * pen.window.scale <= pen.window.top {
            return;
        }
        y -= picture.rows.end.max(HORIZON / 2);
        pen.window.left += snap(f64::from(LAYER_WIDTH) * 0.38 * pen.window.scale);
    }
}

fn sky_colour(setting: &Setting, y: i32) -> Colour {
    let last = setting.sky.len() as i32 - 1;
    let stop = |index: i32| art::colour(setting.sky[index.min(last) as usize]);
    let percent = y * 100 * last / HORIZON;
    stop(percent / 100).mix(stop(percent / 100 + 1), percent % 100)
}
