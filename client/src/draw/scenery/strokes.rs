//! Paints a layer from its list of strokes.

use super::painter::{LAYER_HEIGHT, LAYER_WIDTH, LayerPainter, ShapeInstance};
use crate::draw::art::{self, Layer, LayerStroke, Palette, Shape};
use crate::draw::paint::{Bitmap, Colour, jitter, noise};

/// The layer's picture, and where flames burn in it. Distance tints it toward `horizon`.
pub fn paint(layer: &Layer, horizon: Colour) -> (Bitmap, Vec<(i32, i32)>) {
    let mut bitmap = Bitmap::new(LAYER_WIDTH, LAYER_HEIGHT);
    bitmap.wraps = true;
    let mut floor = [LAYER_HEIGHT; LAYER_WIDTH as usize];
    let mut flames = Vec::new();
    let hazy = Palette::changed(&|colour| colour.mix(horizon, layer.haze_percent.into()));
    for (seed, stroke) in (i32::from(layer.speed_percent) * 16 + 1..).zip(layer.strokes) {
        let &LayerStroke {
            shape,
            ramp,
            count,
            y,
            spread,
            size,
        } = stroke;
        let tone = |index: usize| hazy.colour(ramp[index]);
        let mut painter = LayerPainter {
            bitmap: &mut bitmap,
            floor: &mut floor,
            flames: &mut flames,
            palette: hazy.with(ramp),
            ramp: [tone(0), tone(1), tone(2), tone(3)],
            count: count.into(),
            y: y.into(),
            spread: spread.into(),
            size: size.into(),
        };
        painter.stroke(shape, seed);
    }
    (bitmap, flames)
}

impl LayerPainter<'_> {
    fn stroke(&mut self, shape: Shape, seed: i32) {
        match shape {
            Shape::Mist => return self.mist(),
            Shape::Hills => return self.hills(seed),
            Shape::Disc => return self.disc(),
            Shape::Wall => return self.wall(),
            Shape::Ramparts => return self.ramparts(seed),
            Shape::Bank | Shape::Billows => self.band(self.y + self.spread, self.ramp[1]),
            Shape::Water => {
                for (dy, tone) in [(0, 3), (1, 2), (5, 1)] {
                    self.band(self.y + dy, self.ramp[tone]);
                }
            }
            _ => {}
        }
        for turn in 0..self.count {
            // Out of order, so that things overlap both ways.
            let index = turn * 127 % self.count;
            self.place(
                shape,
                index * LAYER_WIDTH / self.count,
                noise(seed, index, 9999),
            );
        }
    }

    /// Paints one thing in the slot that begins at `left`.
    fn place(&mut self, shape: Shape, left: i32, seed: i32) {
        let slot = LAYER_WIDTH / self.count;
        let x = left + noise(seed, 1, slot + 1);
        let y = match self.y {
            0 => self.floor[(x % LAYER_WIDTH) as usize] + 1 + noise(seed, 2, self.spread + 1),
            y => y + jitter(seed, 2, self.spread),
        };
        let size = self.size + jitter(seed, 3, self.size / 4);
        let instance = ShapeInstance { x, y, size, seed };
        match shape {
            Shape::Stars => self.star(instance),
            Shape::Water => self.ripple(instance),
            Shape::Clouds => self.cloud(instance, y + 2),
            Shape::Billows => self.cloud(
                ShapeInstance {
                    y: y + size,
                    ..instance
                },
                LAYER_HEIGHT * 2,
            ),
            Shape::Beams => self.beam(if self.y == 0 { x } else { left }, size),
            Shape::Peaks => self.peak(instance, LAYER_HEIGHT - y, 1),
            Shape::Hanging => self.peak(instance, y + 1, -1),
            Shape::Cliffs => self.cliff(instance),
            Shape::Islands => self.island(instance),
            Shape::Bank => self.foliage(x, y + size / 2, size),
            Shape::Trees => self.tree(instance),
            Shape::Pines => self.pine(instance),
            Shape::Towers => self.tower(instance),
            Shape::Arches | Shape::Panes | Shape::Windows => self.arch(left, shape),
            Shape::Pillars => self.pillar(left),
            Shape::Sconces => {
                self.bitmap
                    .stand(art::BRAZIER, left + slot / 2, y, &self.palette);
                self.flames
                    .push((left + slot / 2, y - art::BRAZIER.size().1));
            }
            Shape::Stamp(sprite) => {
                let is_regular = self.y != 0 && self.spread == 0;
                self.bitmap.stand(
                    sprite,
                    if is_regular { left + slot / 2 } else { x },
                    y,
                    &self.palette,
                );
            }
            Shape::Mist | Shape::Hills | Shape::Disc | Shape::Wall | Shape::Ramparts => {}
        }
    }
}
