//! Puts a round's secret pieces together. Each was fair alone, but need not be beside the others.

use std::collections::VecDeque;

use crate::{
    protocol::{DroppedPiece, SeatId},
    traps::{FairCourse, FairnessCheck, Placed, Rejection},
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
            match self.judge(&mut placed, budget) {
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
        placed: &mut Placed,
        budget: &mut i64,
    ) -> Result<Option<FairCourse>, Rejection> {
        let mut check = match self.check.take() {
            Some(check) => check,
            None => {
                *placed = self.fair.course.nudge(*placed)?;
                self.fair.check(*placed)?
            }
        };
        let verdict = check.advance(budget);
        self.check = verdict.is_none().then_some(check);
        verdict.transpose()
    }
}
