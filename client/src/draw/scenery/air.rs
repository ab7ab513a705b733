//! Shapes of sky, weather and water.

use super::painter::{LAYER_HEIGHT, LayerPainter, ShapeInstance};
use crate::draw::paint::{jitter, noise};

impl LayerPainter<'_> {
    /// A sun or moon with a halo, at x `spread`.
    pub fn disc(&mut self) {
        let (x, y, radius) = (self.spread, self.y, self.size);
        for ring in 1..=3 {
            self.bitmap
                .disc(x, y, radius + 3 * ring * ring + 2, self.ramp[0].faded(13));
        }
        for tone in 1..=3 {
            let shrink = (tone - 1) * (radius / 24 + 1);
            self.bitmap.disc(
                x - shrink / 2,
                y - shrink / 2,
                radius - shrink,
                self.ramp[tone as usize],
            );
        }
    }

    pub fn star(&mut self, ShapeInstance { x, y, seed, .. }: ShapeInstance) {
        self.bitmap.put(x, y, self.ramp[seed as usize % 4]);
        if seed % 9 == 0 {
            self.bitmap.rect(x - 1, y, 3, 1, self.ramp[3].faded(50));
            self.bitmap.rect(x, y - 1, 1, 3, self.ramp[3].faded(50));
        }
    }

    /// A heap of puffs cut off at `base`. Each tone covers all the puffs, so that they merge.
    pub fn cloud(&mut self, ShapeInstance { x, y, size, seed }: ShapeInstance, base: i32) {
        for tone in 0..4 {
            for step in -4..=4_i32 {
                let radius = size * (6 - step.abs()) / 6 + jitter(seed, step, size / 4);
                let shrink = radius * (tone - 1).max(0) / 6;
                let x = x + step * size * 2 / 3 - shrink * 2 / 3;
                let y = y - radius / 3 - jitter(step, seed, size / 6) - shrink * 3 / 2;
                let colour = self.ramp[tone as usize];
                self.bitmap.dome(x, y, radius - shrink, base - tone, colour);
            }
        }
    }

    /// Sinks what the layer has so far into a colour, by up to `count` percent, over `size` rows.
    pub fn mist(&mut self) {
        let colour = self.ramp[0];
        for y in 0..LAYER_HEIGHT {
            let percent = ((y - self.y) * 8 / self.size).clamp(0, 8) * self.count / 8;
            if percent > 0 {
                self.bitmap
                    .recolour_row(y, &|under| under.mix(colour, percent));
            }
        }
    }

    pub fn ripple(&mut self, ShapeInstance { x, seed, .. }: ShapeInstance) {
        let colour = self.ramp[noise(seed, 0, 4) as usize];
        self.bitmap
            .rect(x, self.y + 2 + seed % 36, 3 + seed % 13, 1, colour);
    }

    /// A slanting shaft of light, `spread` percent strong on average.
    pub fn beam(&mut self, x: i32, width: i32) {
        let length = LAYER_HEIGHT - self.y;
        for row in 0..length {
            let light = self.ramp[0].faded(self.spread * (length - row) * 2 / length);
            self.bitmap
                .rect(x - width / 2 + row / 2, self.y + row, width, 1, light);
        }
    }
}
