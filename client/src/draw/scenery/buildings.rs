//! Shapes of masonry.

use super::painter::{LAYER_HEIGHT, LAYER_WIDTH, LayerPainter, ShapeInstance};
use crate::draw::art::{self, Shape};
use crate::draw::paint::{Colour, PLAIN, jitter, noise};

impl LayerPainter<'_> {
    /// Bricks over the whole layer.
    pub fn wall(&mut self) {
        let bricks = art::WALL.bitmap(&self.palette);
        for row in 0..LAYER_HEIGHT / bricks.height {
            for column in 0..LAYER_WIDTH / bricks.width {
                let x = column * bricks.width + noise(row, 0, 4) * 8;
                self.bitmap.blit(&bricks, x, row * bricks.height, PLAIN);
            }
        }
    }

    /// A curtain wall with battlements `size` high.
    pub fn ramparts(&mut self, seed: i32) {
        let [dark, shade, lit, rim] = self.ramp;
        let (y, size) = (self.y, self.size);
        self.band(y, shade);
        self.bitmap.rect(0, y, LAYER_WIDTH, size + 1, dark);
        self.bitmap.rect(0, y, LAYER_WIDTH, size, lit);
        let pitch = if size < 5 { 8 } else { 16 };
        for index in 0..LAYER_WIDTH / pitch {
            self.bitmap
                .rect(index * pitch, y - size, pitch * 5 / 8, size, lit);
            self.bitmap
                .rect(index * pitch, y - size, pitch * 5 / 8, 1, rim);
        }
        for index in 0..160 {
            let (x, y) = (
                noise(index, seed, LAYER_WIDTH),
                y + size * 2 + noise(seed, index, 16) * 4,
            );
            self.bitmap.rect(
                x,
                y,
                size + 1,
                2,
                shade.mix(if index % 2 == 0 { dark } else { lit }, 50),
            );
        }
    }

    /// The last colour of the ramp is for its windows.
    pub fn tower(&mut self, ShapeInstance { x, y, size, seed }: ShapeInstance) {
        let [roof, shade, lit, view] = self.ramp;
        let (left, course) = (x - size / 2, size / 5);
        self.bitmap.rect(left, y, size, LAYER_HEIGHT, shade);
        self.bitmap.rect(left, y, size * 2 / 5, LAYER_HEIGHT, lit);
        self.bitmap.rect(left - 1, y, size + 2, course, lit);
        self.bitmap.rect(left, y + course, size, 1, roof);
        if seed % 3 == 0 {
            for merlon in 0..3 {
                self.bitmap.rect(
                    left - 1 + merlon * (size + 2) * 2 / 5,
                    y - course,
                    course + 1,
                    course,
                    lit,
                );
            }
        } else {
            for row in 0..size * 3 / 2 {
                let (half, y) = (row * 2 / 5, y - size * 3 / 2 + row);
                let tiles = roof.mix(shade, if row % 4 == 0 { 0 } else { 25 });
                self.bitmap.rect(x - half, y, half * 2 + 1, 1, tiles);
                self.bitmap
                    .rect(x - half, y, half * 2 / 3, 1, tiles.mix(lit, 40));
            }
        }
        for floor in 0..4 {
            let (x, y) = (
                x + jitter(seed, floor, size / 4),
                y + size / 2 + floor * size * 2 / 3,
            );
            self.bitmap.rect(x, y, size / 12 + 1, size / 6 + 1, view);
        }
    }

    /// A pointed opening, `size` wide and `spread` high: open, leaded or dark.
    pub fn arch(&mut self, x: i32, shape: Shape) {
        let [dark, joint, shade, lit] = self.ramp;
        for row in 0..self.spread + 6 {
            let half = arch_half_width(row, self.size / 2 + 3);
            let stone = |colour| if row % 8 == 0 { joint } else { colour };
            self.bitmap
                .rect(x - half, self.y + row - 3, half, 1, stone(lit));
            self.bitmap.rect(x, self.y + row - 3, half, 1, stone(shade));
        }
        for row in 0..self.spread {
            let half = arch_half_width(row, self.size / 2);
            for dx in -half..half {
                let is_lattice = row > 20 && ((dx + row) % 10 == 0 || (dx - row) % 10 == 0);
                let is_filled = match shape {
                    _ if dx.abs() >= half - 1 => true,
                    Shape::Panes => dx == 0 || dx == -1 || row % 28 == 27 || is_lattice,
                    Shape::Windows => true,
                    _ => false,
                };
                self.bitmap.set(
                    x + dx,
                    self.y + row,
                    if is_filled { dark } else { Colour::CLEAR },
                );
            }
        }
    }

    pub fn pillar(&mut self, x: i32) {
        let [dark, shade, lit, rim] = self.ramp;
        let width = self.size;
        for (dx, width, colour) in [
            (0, width, shade),
            (2, width / 3, lit),
            (3, 2, rim),
            (width - 3, 3, dark),
        ] {
            self.bitmap.rect(x + dx, 0, width, LAYER_HEIGHT, colour);
        }
        for y in [52, 58, 186, 192] {
            self.bitmap.rect(x - 2, y, width + 4, 5, dark);
            self.bitmap.rect(x - 2, y, width + 4, 4, lit);
            self.bitmap.rect(x - 2, y, width / 2, 1, rim);
        }
    }
}

/// Half the width of a pointed arch, so many rows below its tip.
fn arch_half_width(row: i32, half: i32) -> i32 {
    let (radius, above_spring) = (half * 13 / 10, (half * 5 / 4 - row).max(0));
    f64::from(radius * radius - above_spring * above_spring).sqrt() as i32 - (radius - half)
}
