//! The parts of messages that describe a trap cup.

use serde::{Deserialize, Serialize};

use super::{Placement, SeatId};
use crate::{
    protocol::time::{MILLISECOND, Micros},
    traps::{Piece, Placed, Rejection, TrapCourse, TrapScore},
};

/// The reveal takes this long, and this much more for each new piece.
const REVEAL_BASE: Micros = 900 * MILLISECOND;
pub const REVEAL_PER_PIECE: Micros = 850 * MILLISECOND;

/// What everyone can see of a trap cup. A piece is in it only once it has been revealed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TrapView {
    /// The number of the starting course.
    pub start: u8,
    /// In the order of their placing.
    pub pieces: Vec<BuiltPiece>,
    /// While building: each builder, with how many pieces they have still to place.
    pub builders: Vec<(SeatId, u8)>,
    /// The pieces that did not get into this race.
    pub dropped: Vec<DroppedPiece>,
    /// The catches that have scored in this race, as builder and victim.
    pub scoring_catches: Vec<(SeatId, SeatId)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct BuiltPiece {
    pub builder: SeatId,
    pub placed: Placed,
    pub round: u8,
    /// In the races that are over.
    pub catches: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct DroppedPiece {
    pub builder: SeatId,
    pub piece: Piece,
    pub reason: Rejection,
}

/// What only its builder is told.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hand {
    /// Empty once the builder is done.
    pub offer: Vec<Piece>,
    /// This round's pieces that have passed the check.
    pub placed: Vec<Placed>,
    /// How many placements the room has answered, and why it turned the last one down.
    pub answers: u8,
    pub rejection: Option<Rejection>,
}

/// A racer has fallen for a piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Catch {
    /// An index into [`TrapView::pieces`].
    pub piece: u8,
    pub victim: SeatId,
    pub scores: bool,
}

impl TrapView {
    pub fn course(&self) -> TrapCourse {
        TrapCourse::with_pieces(self.start, self.pieces.iter().map(|it| it.placed))
    }

    /// How long before its countdown a round's race shows the new pieces.
    pub fn reveal_length(&self, round: u8) -> Micros {
        match self.pieces.iter().filter(|it| it.round == round).count() {
            0 => 0,
            pieces => REVEAL_BASE + pieces as Micros * REVEAL_PER_PIECE,
        }
    }

    /// Of equals, the one that has had the fewest races to do it in.
    pub fn deadliest(&self) -> Option<&BuiltPiece> {
        let deadly = self.pieces.iter().filter(|it| it.catches > 0);
        deadly.max_by_key(|it| it.catches)
    }
}

impl TrapScore {
    /// What a racer has earned in this race so far.
    pub fn of(
        seat: SeatId,
        placement: Option<Placement>,
        scoring_catches: &[(SeatId, SeatId)],
        is_final: bool,
    ) -> TrapScore {
        TrapScore::new(
            placement.is_some_and(|it| it.crossing_ms().is_some()),
            placement.and_then(|it| it.place),
            scoring_catches.iter().filter(|it| it.0 == seat).count(),
            is_final,
        )
    }
}
