//! Puts a round's secret pieces together. Each was fair alone, but need not be beside the others.

use std::collections::VecDeque;

use crate::{
    protocol::{DroppedPiece, SeatId},
    traps::{FairCourse, FairnessCheck, Piece, Placed, Rejection},
};

pub struct Merge {
    pub fair: FairCourse,
    pub added: Vec<(SeatId, Placed)>,
    pub dropped: Vec<DroppedPiece>,
    waiting: VecDeque<(SeatId, Placed)>,
    /// Of the first piece that is waiting.
    check: Option<FairnessCheck>,
}

impl Merge {
    /// Earlier pieces have the right of way.
    pub fn new(fair: FairCourse, pieces: VecDeque<(SeatId, Placed)>) -> Merge {
        Merge {
            fair,
            added: Vec::new(),
            dropped: Vec::new(),
            waiting: pieces,
            check: None,
        }
    }

    /// Gives whether every piece has been added or dropped.
    pub fn advance(&mut self, budget: &mut i64) -> bool {
        while let Some((builder, mut placed)) = self.waiting.pop_front() {
            match self.judge(builder, &mut placed, budget) {
                Ok(Some(fair)) => {
                    self.fair = fair;
                    self.added.push((builder, placed));
                }
                Ok(None) => {
                    self.waiting.push_front((builder, placed));
                    return false;
                }
                Err(reason) => self.dropped.push(DroppedPiece {
                    builder,
                    piece: placed.piece,
                    reason,
                }),
            }
        }
        true
    }

    /// Gives none while there is no verdict yet.
    fn judge(
        &mut self,
        builder: SeatId,
        placed: &mut Placed,
        budget: &mut i64,
    ) -> Result<Option<FairCourse>, Rejection> {
        let mut check = match self.check.take() {
            Some(check) => check,
            None => {
                *placed = self.fair.course.nudge(*placed)?;
                if self.erases_a_secret(builder, *placed) {
                    return Err(Rejection::NothingToErase);
                }
                self.fair.check(*placed)?
            }
        };
        let verdict = check.advance(budget);
        self.check = verdict.is_none().then_some(check);
        verdict.transpose()
    }

    /// Whether an eraser has come to rest on a rival's new piece, which its builder never saw.
    fn erases_a_secret(&self, builder: SeatId, placed: Placed) -> bool {
        let course = &self.fair.course;
        let target = course.owner(placed.column.into(), placed.row.into());
        let is_target = |new: Placed| target.is_some_and(|index| course.piece(index) == new);
        placed.piece == Piece::Eraser
            && (self.added.iter()).any(|&(other, new)| other != builder && is_target(new))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_eraser_spares_what_a_rival_has_put_in_its_targets_place() {
        let empty = FairCourse::new(0);
        let on_ground = |piece| empty.course.snap(Placed::new(piece, 9, 14)).unwrap();
        let (old, new) = (on_ground(Piece::Spikes), on_ground(Piece::Walker));
        let eraser = Placed {
            piece: Piece::Eraser,
            ..old
        };
        let fair = empty.check(old).unwrap().finish().unwrap();
        let (first, second) = (SeatId(0), SeatId(1));
        let pieces = [(first, eraser), (first, new), (second, eraser)];
        let mut merge = Merge::new(fair, pieces.into());
        let mut budget = i64::MAX;
        assert!(merge.advance(&mut budget));
        assert_eq!(merge.added, pieces[..2]);
        assert_eq!(merge.dropped[0].reason, Rejection::NothingToErase);
    }
}
