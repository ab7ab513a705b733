//! A grid of colours to paint on.

use super::colour::Colour;
use super::flip::{Flip, MIRROR, UPSIDE_DOWN};
use std::ops::Range;

pub struct Bitmap {
    pub width: i32,
    pub height: i32,
    /// Whether what leaves one side comes in at the other, so that copies join up.
    pub wraps: bool,
    /// Row after row, in the byte order of the browser's `ImageData`.
    pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    pub fn new(width: i32, height: i32) -> Self {
        let pixels = vec![[0; 4]; (width * height) as usize];
        Self {
            width,
            height,
            wraps: false,
            pixels,
        }
    }

    fn index(&self, mut x: i32, y: i32) -> Option<usize> {
        if x as u32 >= self.width as u32 {
            if !self.wraps {
                return None;
            }
            x = x.rem_euclid(self.width);
        }
        ((y as u32) < self.height as u32).then_some((y * self.width + x) as usize)
    }

    /// Clear, outside the bitmap.
    pub fn get(&self, x: i32, y: i32) -> Colour {
        match self.index(x, y) {
            Some(index) => Colour(u32::from_le_bytes(self.pixels[index])),
            None => Colour::CLEAR,
        }
    }

    /// Replaces a pixel.
    pub fn set(&mut self, x: i32, y: i32, colour: Colour) {
        if let Some(index) = self.index(x, y) {
            self.pixels[index] = colour.0.to_le_bytes();
        }
    }

    /// Paints over a pixel, which shows through a translucent colour.
    pub fn put(&mut self, x: i32, y: i32, colour: Colour) {
        match colour.0 >> 24 {
            0 => {}
            255 => self.set(x, y, colour),
            _ => self.set(x, y, colour.over(self.get(x, y))),
        }
    }

    pub fn rect(&mut self, x: i32, y: i32, width: i32, height: i32, colour: Colour) {
        let is_simple = x >= 0 && width > 0 && x + width <= self.width && colour.alpha() == 255;
        for y in y.max(0)..(y + height).min(self.height) {
            if is_simple {
                let start = (y * self.width + x) as usize;
                self.pixels[start..start + width as usize].fill(colour.0.to_le_bytes());
            } else {
                (x..x + width).for_each(|x| self.put(x, y, colour));
            }
        }
    }

    /// The part of a disc that lies above the row `base`.
    pub fn dome(&mut self, x: i32, y: i32, radius: i32, base: i32, colour: Colour) {
        for dy in -radius..(radius + 1).min(base - y) {
            let half = f64::from(radius * radius + radius - dy * dy).sqrt() as i32;
            self.rect(x - half, y + dy, 2 * half + 1, 1, colour);
        }
    }

    pub fn disc(&mut self, x: i32, y: i32, radius: i32, colour: Colour) {
        self.dome(x, y, radius, self.height, colour);
    }

    /// Paints another bitmap with its top left corner here.
    pub fn blit(&mut self, source: &Self, x: i32, y: i32, flip: Flip) {
        let turned = |index, size, flag| {
            if flip & flag == 0 {
                index
            } else {
                size - 1 - index
            }
        };
        for row in 0..source.height {
            let to_y = y + turned(row, source.height, UPSIDE_DOWN);
            for column in 0..source.width {
                let pixel = source.pixels[(row * source.width + column) as usize];
                if pixel[3] != 0 {
                    let to_x = x + turned(column, source.width, MIRROR);
                    self.put(to_x, to_y, Colour(u32::from_le_bytes(pixel)));
                }
            }
        }
    }

    /// Changes every painted pixel of a row.
    pub fn recolour_row(&mut self, y: i32, change: &dyn Fn(Colour) -> Colour) {
        // Neighbours are mostly alike, so one answer serves many.
        let (mut from, mut to) = (0, [0; 4]);
        for pixel in &mut self.pixels[(y * self.width) as usize..][..self.width as usize] {
            if pixel[3] != 0 {
                if u32::from_le_bytes(*pixel) != from {
                    from = u32::from_le_bytes(*pixel);
                    to = change(Colour(from)).0.to_le_bytes();
                }
                *pixel = to;
            }
        }
    }

    /// Draws a line round everything painted so far.
    pub fn outline(&mut self, colour: Colour) {
        let inside = Self {
            pixels: self.pixels.clone(),
            ..*self
        };
        for y in 0..self.height {
            for x in 0..self.width {
                if inside.get(x, y).alpha() == 255 {
                    for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                        if inside.get(x, y).alpha() == 0 {
                            self.set(x, y, colour);
                        }
                    }
                }
            }
        }
    }

    /// The rows from the first to the last that has any paint.
    pub fn painted_rows(&self) -> Range<i32> {
        let is_blank = |y| {
            self.bytes(y..y + 1)
                .as_chunks()
                .0
                .iter()
                .all(|&bytes| u32::from_ne_bytes(bytes) == 0)
        };
        let mut rows = 0..self.height;
        while !rows.is_empty() && is_blank(rows.start) {
            rows.start += 1;
        }
        while !rows.is_empty() && is_blank(rows.end - 1) {
            rows.end -= 1;
        }
        rows
    }

    pub fn bytes(&self, rows: Range<i32>) -> &[u8] {
        self.pixels[(rows.start * self.width) as usize..(rows.end * self.width) as usize]
            .as_flattened()
    }
}
