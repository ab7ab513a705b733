//! Paints a layer from its list of strokes.

use super::{LAYER_HEIGHT, LAYER_WIDTH, Layer, Shape, Stroke};
use crate::draw::art;
use crate::draw::paint::{Bitmap, Colour, Ink, jitter, noise};

/// One stroke's colours and numbers, and the layer that it paints on.
pub struct Brush<'a> {
    pub bitmap: &'a mut Bitmap,
    /// The height of the last hills at each x.
    pub floor: &'a mut [i32],
    flames: &'a mut Vec<(i32, i32)>,
    pub ink: Ink,
    pub ramp: [Colour; 4],
    pub count: i32,
    pub y: i32,
    pub spread: i32,
    pub size: i32,
}

/// Where one of a stroke's many things goes.
#[derive(Clone, Copy)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
    pub size: i32,
    pub seed: i32,
}

/// The layer's picture, and where flames burn in it. Distance tints it toward `horizon`.
pub fn paint(layer: &Layer, horizon: Colour) -> (Bitmap, Vec<(i32, i32)>) {
    let mut bitmap = Bitmap::new(LAYER_WIDTH, LAYER_HEIGHT);
    bitmap.wraps = true;
    let mut floor = [LAYER_HEIGHT; LAYER_WIDTH as usize];
    let mut flames = Vec::new();
    let hazy = Ink::changed(&|colour| colour.mix(horizon, layer.haze_percent.into()));
    for (seed, stroke) in (i32::from(layer.speed_percent) * 16 + 1..).zip(layer.strokes) {
        let &Stroke {
            shape,
            ramp,
            count,
            y,
            spread,
            size,
        } = stroke;
        let tone = |index: usize| hazy.colour(ramp[index]);
        let mut brush = Brush {
            bitmap: &mut bitmap,
            floor: &mut floor,
            flames: &mut flames,
            ink: hazy.with(ramp),
            ramp: [tone(0), tone(1), tone(2), tone(3)],
            count: count.into(),
            y: y.into(),
            spread: spread.into(),
            size: size.into(),
        };
        brush.stroke(shape, seed);
    }
    (bitmap, flames)
}

impl Brush<'_> {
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
        let spot = Spot { x, y, size, seed };
        match shape {
            Shape::Stars => self.star(spot),
            Shape::Water => self.ripple(spot),
            Shape::Clouds => self.cloud(spot, y + 2),
            Shape::Billows => self.cloud(
                Spot {
                    y: y + size,
                    ..spot
                },
                LAYER_HEIGHT * 2,
            ),
            Shape::Beams => self.beam(if self.y == 0 { x } else { left }, size),
            Shape::Peaks => self.peak(spot, LAYER_HEIGHT - y, 1),
            Shape::Hanging => self.peak(spot, y + 1, -1),
            Shape::Cliffs => self.cliff(spot),
            Shape::Islands => self.island(spot),
            Shape::Bank => self.foliage(x, y + size / 2, size),
            Shape::Trees => self.tree(spot),
            Shape::Pines => self.pine(spot),
            Shape::Towers => self.tower(spot),
            Shape::Arches | Shape::Panes | Shape::Windows => self.arch(left, shape),
            Shape::Pillars => self.pillar(left),
            Shape::Sconces => {
                self.bitmap
                    .stand(art::BRAZIER, left + slot / 2, y, &self.ink);
                self.flames
                    .push((left + slot / 2, y - art::BRAZIER.size().1));
            }
            Shape::Stamp(sprite) => {
                let is_regular = self.y != 0 && self.spread == 0;
                self.bitmap.stand(
                    sprite,
                    if is_regular { left + slot / 2 } else { x },
                    y,
                    &self.ink,
                );
            }
            Shape::Mist | Shape::Hills | Shape::Disc | Shape::Wall | Shape::Ramparts => {}
        }
    }

    /// Fills the layer from a row down.
    pub fn band(&mut self, y: i32, colour: Colour) {
        self.bitmap.rect(0, y, LAYER_WIDTH, LAYER_HEIGHT, colour);
    }
}
