//! Lays out one piece of the endless course.
//!
//! Sizes are chosen in ticks and turned into columns at the piece's pace, so an obstacle leaves
//! the same time to react however fast the racer runs.

use rand::Rng;
use rand_pcg::Pcg32;

use super::{FLOOR_ROW, LAST_PIECE, PIECE_COLUMNS, pace};
use crate::level::{Column, ROWS, TILE, Tile};

/// By this piece, about three minutes in, obstacles are as tight as they get.
const HARDEST_PIECE: i32 = 45;
/// From take-off back to the same height.
const JUMP_TICKS: i32 = 32;
const REACTION_TICKS: i32 = 9;
/// The level ground that opens the course.
const RUN_UP_COLUMNS: i32 = 28;
/// How many obstacles are tried for the room that is left before the piece is closed.
const TRIES: u32 = 4;

/// Draws an obstacle from the builder's cursor and gives its width.
type Obstacle = fn(&mut Builder) -> i32;

/// Each obstacle, with the first piece in which it can appear.
const OBSTACLES: [(i32, Obstacle); 11] = [
    (0, Builder::hurdle),
    (0, Builder::terrace),
    (0, Builder::walkers),
    (1, Builder::hole),
    (1, Builder::coin_blocks),
    (2, Builder::pipe),
    (3, Builder::bridge),
    (4, Builder::steps),
    (6, Builder::flyer),
    (8, Builder::leap_down),
    (12, Builder::islands),
];

#[derive(Clone)]
struct Builder {
    columns: [Column; PIECE_COLUMNS as usize],
    cursor: i32,
    piece: i32,
    pace: i64,
    random: Pcg32,
}

pub(super) fn piece(seed: u32, piece: i32) -> [Column; PIECE_COLUMNS as usize] {
    let mut builder = Builder {
        columns: [[Tile::Sky; ROWS]; PIECE_COLUMNS as usize],
        cursor: 0,
        piece,
        pace: pace(piece),
        // Neighbouring streams of a PCG are alike, so the piece is mixed into the state too.
        random: Pcg32::new(
            (u64::from(seed) << 32 | piece as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15),
            piece as u64,
        ),
    };
    if piece < LAST_PIECE {
        builder.fill(0, PIECE_COLUMNS, -1, 2, Tile::Ground);
        builder.add_obstacles();
    }
    builder.columns
}

impl Builder {
    fn add_obstacles(&mut self) {
        let rest = self.columns_in(self.harder(40, 26));
        // Jumps that came faster than a racer can land and react would fall ever further behind.
        let least_width = self.columns_in(JUMP_TICKS + REACTION_TICKS) + 1 - rest;
        self.cursor = if self.piece == 0 {
            RUN_UP_COLUMNS
        } else {
            rest / 2
        };
        let unlocked = OBSTACLES
            .iter()
            .filter(|(first, _)| *first <= self.piece)
            .count();
        let (mut misses, mut previous) = (0, None);
        while misses < TRIES {
            let choice = self.between(0, unlocked as i32 - 1);
            if previous.replace(choice) == Some(choice) {
                continue;
            }
            let before = self.columns;
            let width = OBSTACLES[choice as usize].1(self).max(least_width);
            if self.cursor + width + (rest - rest / 2) <= PIECE_COLUMNS {
                self.cursor += width + rest + self.between(0, 1);
            } else {
                self.columns = before;
                misses += 1;
            }
        }
    }

    fn between(&mut self, least: i32, most: i32) -> i32 {
        least + (self.random.next_u32() % (most - least + 1) as u32) as i32
    }

    /// Slides from `at_first` to `at_last` as the course gets harder.
    fn harder(&self, at_first: i32, at_last: i32) -> i32 {
        at_first + (at_last - at_first) * self.piece.min(HARDEST_PIECE) / HARDEST_PIECE
    }

    /// The whole columns that the racer covers in `ticks`.
    fn columns_in(&self, ticks: i32) -> i32 {
        (i64::from(ticks) * self.pace / TILE) as i32
    }

    /// Fills a box that starts `offset` past the cursor, with its top row `top` above the ground's.
    /// Height 0 is the first row of sky, and -1 the ground's top row.
    fn fill(&mut self, offset: i32, width: i32, top: i32, rows: i32, tile: Tile) {
        let first_row = (FLOOR_ROW - 1 - top) as usize;
        let columns = self
            .columns
            .iter_mut()
            .skip((self.cursor + offset) as usize);
        for column in columns.take(width as usize) {
            column[first_row..first_row + rows as usize].fill(tile);
        }
    }

    fn wall(&mut self, offset: i32, width: i32, height: i32) {
        self.fill(offset, width, height - 1, height, Tile::Brick);
    }

    fn coins(&mut self, offset: i32, width: i32, height: i32) {
        self.fill(offset, width, height, 1, Tile::Coin);
    }

    /// Digs a hole that can be jumped with time to spare, and gives its width.
    fn gap(&mut self, offset: i32) -> i32 {
        let window_ticks = self.harder(22, 13) + self.between(0, 3);
        let width = 1 + self.columns_in(JUMP_TICKS - window_ticks);
        self.fill(offset, width, -1, 2, Tile::Sky);
        width
    }

    /// What a racer who landed on top of something covers before they can jump again.
    fn drop_from(&self, height: i32) -> i32 {
        self.columns_in(4 * height)
    }

    /// Enough to land on and take off from again.
    fn landing(&mut self) -> i32 {
        self.columns_in(self.harder(34, 28)) + self.between(0, 2)
    }

    fn hurdle(&mut self) -> i32 {
        let tallest = if self.piece < 10 { 2 } else { 3 };
        let (width, height) = (self.between(1, 2), self.between(1, tallest));
        self.wall(0, width, height);
        self.coins(0, width, (height + 1).max(3));
        width + self.drop_from(height)
    }

    fn terrace(&mut self) -> i32 {
        let (width, height) = (self.landing(), self.between(1, 2));
        self.wall(0, width, height);
        self.coins(width - 3, 3, height);
        width + self.columns_in(4) + self.drop_from(height)
    }

    fn walkers(&mut self) -> i32 {
        // They walk to meet the racer from the moment that they wake, about this far.
        let walk = 4;
        let count = self.between(1, self.harder(2, 3));
        let tile = if self.between(0, 2) == 0 {
            Tile::Shelled
        } else {
            Tile::Walker
        };
        self.fill(walk, count, 0, 1, tile);
        walk + count + self.columns_in(8)
    }

    fn hole(&mut self) -> i32 {
        let width = self.gap(0);
        self.coins(0, width, 3);
        width
    }

    fn coin_blocks(&mut self) -> i32 {
        let width = self.between(3, 5);
        self.fill(0, width, 4, 1, Tile::Brick);
        self.fill(1, width - 2, 4, 1, Tile::CoinBlock);
        width
    }

    fn pipe(&mut self) -> i32 {
        let top = self.between(1, self.harder(1, 2));
        self.fill(0, 1, top, top + 1, Tile::PipeLeft);
        self.fill(1, 1, top, top + 1, Tile::PipeRight);
        self.fill(0, 1, top, 1, Tile::MouthLeft);
        self.fill(1, 1, top, 1, Tile::MouthRight);
        2 + self.drop_from(top + 1)
    }

    /// A chasm, crossed on a floating row of bricks.
    fn bridge(&mut self) -> i32 {
        let approach = self.columns_in(self.harder(7, 10));
        let (length, height) = (self.landing(), self.between(0, 1));
        self.fill(0, approach + length, -1, 2, Tile::Sky);
        self.fill(approach, length, height, 1, Tile::Brick);
        self.coins(approach + 1, length - 2, height + 1);
        approach + length + self.gap(approach + length) + self.columns_in(6)
    }

    fn steps(&mut self) -> i32 {
        let low = self.landing() + self.columns_in(REACTION_TICKS);
        let high = self.between(3, 5);
        self.wall(0, low, 1);
        self.wall(low, high, 3);
        self.coins(low, high, 3);
        low + high + self.columns_in(14)
    }

    /// Safe to run under; a jump has to land on it.
    fn flyer(&mut self) -> i32 {
        self.fill(3, 1, 3, 1, Tile::Flyer);
        self.coins(1, 5, 0);
        7
    }

    /// A terrace that ends over a hole.
    fn leap_down(&mut self) -> i32 {
        let width = self.landing();
        self.wall(0, width, 2);
        width + self.gap(width) + self.columns_in(10)
    }

    fn islands(&mut self) -> i32 {
        let far_side = self.gap(0);
        let island = self.landing();
        self.coins(far_side + 1, island - 2, 0);
        far_side + island + self.gap(far_side + island)
    }
}
