//! The trap cup's rules, without a room.

mod catches;
mod sites;
mod sweep;

use flagrush_shared::traps::{Piece, Placed, TrapCourse};

/// The meadow's ground is level from column 7 to 23, with its top in this row.
const GROUND_ROW: i32 = 13;

/// The meadow with these pieces, each at its column and row.
fn meadow(pieces: &[(Piece, i32, i32)]) -> TrapCourse {
    let mut course = TrapCourse::new(0);
    for &(piece, column, row) in pieces {
        course.place(Placed::new(piece, column, row)).unwrap();
    }
    course
}
