//! Shapes of rock, earth and what grows on it.

use super::painter::{LAYER_HEIGHT, LAYER_WIDTH, LayerPainter, ShapeInstance};
use crate::draw::paint::{jitter, noise, wave};

impl LayerPainter<'_> {
    /// A rolling ridge, on which later strokes can stand.
    pub fn hills(&mut self, seed: i32) {
        let [_, shade, lit, rim] = self.ramp;
        let (waves, phase) = (
            f64::from(self.count),
            f64::from(seed) / std::f64::consts::TAU,
        );
        for x in 0..LAYER_WIDTH {
            let along = f64::from(x) / f64::from(LAYER_WIDTH);
            let swell = wave(along * waves + phase)
                + 0.45 * wave(along * (2.0 * waves + 1.0) + 2.0 * phase);
            let y = self.y + (f64::from(self.spread) * swell) as i32;
            let depth = f64::from(self.size) * (1.0 + 0.5 * wave(along * (3.0 * waves + 2.0)));
            self.floor[x as usize] = y;
            self.bitmap.rect(x, y, 1, LAYER_HEIGHT, shade);
            self.bitmap.rect(x, y, 1, depth as i32 + x % 2 * 2, lit);
            self.bitmap.rect(x, y, 1, 2, rim);
            if noise(x, seed, 5) == 0 {
                let tuft = if noise(x, 1, 2) == 0 { shade } else { rim };
                self.bitmap
                    .rect(x - 2, y + 5 + noise(seed, x, 40), 2, 1, tuft);
            }
        }
    }

    /// A crag that widens by `size` percent of its height each side. `down` is -1 if it hangs.
    pub fn peak(
        &mut self,
        ShapeInstance { x, y, size, seed }: ShapeInstance,
        height: i32,
        down: i32,
    ) {
        let [_, shade, lit, cap] = self.ramp;
        let shaded_cap = cap.mix(shade, 55);
        let (mut left, mut right, mut ridge) = (0, 0, 0);
        for row in 0..height {
            left += size * (noise(seed, row / 4, 5) + 1) / 3;
            right += size * (noise(seed + 1, row / 5, 5) + 1) / 3;
            ridge += size * (noise(seed + 2, row / 5, 5) - 1) / 4;
            let y = y + row * down;
            self.bitmap
                .rect(x - left / 100, y, left / 100 + right / 100 + 1, 1, shade);
            for dx in -left / 100..=if row < 18 { right } else { ridge } / 100 {
                let strip = seed + (dx + row * size / 130 + 999) / 5;
                let in_gully = row > 8 && noise(strip, (row + dx / 3 + 99) / 11, 5) == 0;
                let is_lit = dx < ridge / 100 && !in_gully;
                if row < 18 && row < 15 + jitter(seed, (dx + 99) / 2, 3) {
                    self.bitmap
                        .set(x + dx, y, if is_lit { cap } else { shaded_cap });
                } else if is_lit {
                    self.bitmap.set(x + dx, y, lit);
                }
            }
        }
    }

    /// A flat-topped stack of rock.
    pub fn cliff(&mut self, ShapeInstance { x, y, size, seed }: ShapeInstance) {
        let [_, shade, lit, top] = self.ramp;
        for row in 0..LAYER_HEIGHT - y {
            let half = size / 2 + row / 7 + noise(seed, row / 6, 3) - (3 - row).max(0);
            for dx in -half..half {
                let facing =
                    (dx + half) * 3 / half + noise(seed + (dx + 99) / 4, (row + (dx & 3)) / 14, 3);
                let face = if facing < 4 { lit } else { shade };
                let is_top = row < 7 && row < 3 + noise(seed, (dx + 99) / 2, 4);
                self.bitmap
                    .set(x + dx, y + row, if is_top { top } else { face });
            }
        }
    }

    /// A rock that floats, with a thicket on it.
    pub fn island(&mut self, instance: ShapeInstance) {
        let ShapeInstance { x, y, size, seed } = instance;
        let ramp @ [dark, rock, leaf, light] = self.ramp;
        self.ramp = [dark, dark, rock, dark];
        self.peak(
            ShapeInstance {
                y: y + size * 3 / 2,
                size: 64,
                ..instance
            },
            size * 3 / 2,
            -1,
        );
        self.ramp = [leaf.mix(dark, 50), leaf, leaf.mix(light, 50), light];
        for step in -3..=3 {
            self.foliage(x + step * size / 4, y - 1, size / 5 + noise(seed, step, 3));
        }
        self.ramp = ramp;
    }

    /// A ball of leaves, lit from the upper left.
    pub fn foliage(&mut self, x: i32, y: i32, radius: i32) {
        let square = radius * radius;
        for dy in -radius..=radius {
            for dx in -radius..=radius {
                let clump = noise((x + dx + (y + dy) / 2) / 3, (y + dy) / 2, 3) * radius;
                let from = |lean: i32| {
                    let (dx, dy) = (dx + lean * radius / 12, dy + lean * radius / 8);
                    dx * dx + dy * dy + clump
                };
                let tone = if from(0) > square + radius / 2 {
                    continue;
                } else if from(4) + clump < square * 4 / 9 {
                    3
                } else if from(2) + clump < square * 7 / 9 {
                    2
                } else {
                    usize::from(from(1) < square)
                };
                self.bitmap.set(x + dx, y + dy, self.ramp[tone]);
            }
        }
    }

    pub fn tree(&mut self, ShapeInstance { x, y, size, seed }: ShapeInstance) {
        /// Where the boughs are, in tenths of the size.
        const CROWN: [(i8, i8); 7] = [
            (0, 28),
            (-7, 23),
            (7, 23),
            (-11, 16),
            (11, 16),
            (-3, 17),
            (4, 15),
        ];
        let bark = self.ramp[0].mix(self.palette.colour(b'J'), 60);
        let girth = size / 4 + 1;
        for (width, colour) in [(girth, bark), (girth / 3, bark.mix(self.ramp[2], 30))] {
            self.bitmap
                .rect(x - girth / 2, y - size * 2, width, size * 2 + 3, colour);
        }
        for &(across, up) in &CROWN {
            let (across, up) = (i32::from(across), i32::from(up));
            self.foliage(
                x + across * size / 10,
                y - up * size / 10,
                size * 2 / 3 + jitter(seed, up, 1),
            );
        }
    }

    pub fn pine(&mut self, ShapeInstance { x, y, size, seed }: ShapeInstance) {
        let tier = size / 9 + 3;
        self.bitmap.rect(
            x - size / 40,
            y - size / 2,
            size / 20 + 1,
            size / 2,
            self.ramp[0],
        );
        for row in 0..size * 9 / 10 {
            let half = row / 5 + row % tier * 2 / 3;
            let under_bough = i32::from(row > tier && row % tier < 2);
            for dx in -half..=half {
                let darkness =
                    (dx + half) * 4 / (half + 1) + noise(x + dx, row / 2, 2) + 2 * under_bough;
                let tone = [3, 3, 2, 2, 1, 1, 1, 0][darkness.min(7) as usize];
                self.bitmap.set(
                    x + dx,
                    y - size + row + noise(x + dx, seed, 2),
                    self.ramp[tone],
                );
                self.bitmap.set(x + dx, y - size + row + 1, self.ramp[1]);
            }
        }
    }
}
