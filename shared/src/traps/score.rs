//! What a race of a trap cup is worth.

const FINISH_POINTS: u8 = 3;
const WIN_POINTS: u8 = 2;
/// A builder scores for this many different rivals in one race.
pub const MAX_SCORING_CATCHES: usize = 3;

/// One racer's points in one race, by kind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TrapScore {
    pub finish: u8,
    pub win: u8,
    pub catches: u8,
}

impl TrapScore {
    pub fn new(
        has_finished: bool,
        place: Option<u8>,
        rivals_caught: usize,
        is_final: bool,
    ) -> Self {
        let factor = if is_final { 2 } else { 1 };
        TrapScore {
            finish: factor * FINISH_POINTS * u8::from(has_finished),
            win: factor * WIN_POINTS * u8::from(has_finished && place == Some(1)),
            catches: factor * rivals_caught.min(MAX_SCORING_CATCHES) as u8,
        }
    }

    pub fn total(self) -> u8 {
        self.finish + self.win + self.catches
    }
}
