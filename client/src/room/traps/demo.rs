//! What a card shows: a real run into its piece, over and over.

use std::sync::Arc;

use flagrush_shared::course::Course;
use flagrush_shared::keys::{Keys, Tape};
use flagrush_shared::level::TILE;
use flagrush_shared::run::Run;
use flagrush_shared::sim::Event;
use flagrush_shared::traps::{Piece, Placed, TrapCourse};

/// On the level stretch of the first starting course, whose light setting reads best when small.
const RACER_CELL: (i64, i64) = (11, 12);
const PIECE_COLUMN: i32 = 14;
const LOOP_TICKS: u32 = 110;
/// An eraser's card shows spikes for this long, and then a run over where they were.
const ERASING_TICKS: u32 = 45;
/// A lurker is out of its pipe by then.
const LURKER_WAIT_TICKS: u32 = 65;

pub struct Demo {
    pub run: Run,
    /// What an eraser is about to remove.
    pub erasing: Option<Placed>,
    piece: Piece,
    keys: Tape,
    tick: u32,
}

impl Demo {
    /// The columns that it takes place in, and how far down the ground is worth showing.
    pub const COLUMNS: std::ops::Range<i32> = 11..18;
    pub const BOTTOM_ROW: f64 = 13.7;

    pub fn new(piece: Piece) -> Demo {
        let (row, keys) = match piece {
            Piece::Flyer => (11, "58 -\n52 R"),
            Piece::Lurker => (12, "20 -\n5 R\n1 RJ\n13 R"),
            Piece::Ring => (10, "30 -\n1 RJ\n26 R\n1 RJ\n52 R"),
            Piece::Mud => (12, "15 -\n95 R"),
            Piece::Ledge => (11, "5 -\n6 R\n1 RJ\n16 R"),
            Piece::Bricks => (11, "20 -\n6 R\n1 RJ\n80 R"),
            Piece::Honey => (10, "19 R\n8 -\n1 J\n20 -\n10 R"),
            Piece::Wall => (12, "15 -\n45 R\n1 RJ\n50 R"),
            Piece::Walker | Piece::Shelled => (12, "110 -"),
            Piece::Hopper => (12, "62 -\n48 R"),
            Piece::Eraser => (12, "55 -\n55 R"),
            _ => (12, "45 -\n65 R"),
        };
        let shown = if piece == Piece::Eraser {
            Piece::Spikes
        } else {
            piece
        };
        let placed = TrapCourse::new(0).snap(Placed::new(shown, PIECE_COLUMN, row));
        let mut run = run_among(placed);
        if piece == Piece::Lurker {
            (0..LURKER_WAIT_TICKS).for_each(|_| run.step(Keys::NONE));
        }
        Demo {
            run,
            erasing: placed.filter(|_| piece == Piece::Eraser),
            piece,
            keys: Tape::parse(keys).unwrap_or_default(),
            tick: 0,
        }
    }

    /// Plays a tick. Gives whether it has started over.
    pub fn step(&mut self, events: &mut Vec<Event>) -> bool {
        if self
            .erasing
            .take_if(|_| self.tick == ERASING_TICKS)
            .is_some()
        {
            self.run = run_among(None);
        }
        let was_dead = self.run.racer().is_dead();
        self.run.step_with_events(self.keys.at(self.tick), events);
        self.tick += 1;
        let is_over = self.tick >= LOOP_TICKS || was_dead && !self.run.racer().is_dead();
        if is_over {
            *self = Demo::new(self.piece);
        }
        is_over
    }
}

fn run_among(placed: Option<Placed>) -> Run {
    let course = TrapCourse::with_pieces(0, placed);
    let level = (course.to_level()).unwrap_or_else(|_| course.starting_level().clone());
    let (column, row) = RACER_CELL;
    let mut run = Run::starting_at(Course::Level(Arc::new(level)), 0, column * TILE, row * TILE);
    run.step(Keys::NONE);
    run
}
