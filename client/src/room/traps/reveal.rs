//! The reveal: a flight along the course as the new pieces drop in. It is a function of the
//! room's clock, so everyone sees the same, even after a reload.

use flagrush_shared::protocol::time::{MILLISECOND, Micros};
use flagrush_shared::protocol::{BuiltPiece, REVEAL_PER_PIECE, TrapView};
use flagrush_shared::room::limits::COUNTDOWN;

/// The first piece lands this long after the reveal begins.
const FIRST_LANDING: Micros = 800 * MILLISECOND;
const FALL: Micros = 260 * MILLISECOND;
/// The camera rests on a piece for this long after it has landed.
const REST: Micros = 420 * MILLISECOND;

pub struct Reveal {
    /// This round's pieces from left to right, with their indices among all.
    pub pieces: Vec<(usize, BuiltPiece)>,
    elapsed: Micros,
}

impl Reveal {
    /// None once the countdown has begun.
    pub fn at(view: &TrapView, round: u8, since_go: Micros) -> Option<Reveal> {
        let (length, left) = (view.reveal_length(round), -since_go - COUNTDOWN);
        (left > 0 && length > 0).then(|| {
            let mut pieces: Vec<(usize, BuiltPiece)> = Vec::new();
            for (index, &piece) in view
                .pieces
                .iter()
                .enumerate()
                .filter(|it| it.1.round == round)
            {
                let at =
                    pieces.partition_point(|other| other.1.placed.column <= piece.placed.column);
                pieces.insert(at, (index, piece));
            }
            Reveal {
                pieces,
                elapsed: length - left,
            }
        })
    }

    /// The time since the piece at this place in `pieces` landed.
    fn since_landing(&self, order: usize) -> Micros {
        self.elapsed - FIRST_LANDING - order as Micros * REVEAL_PER_PIECE
    }

    /// How many of `pieces` are down.
    pub fn landed(&self) -> usize {
        (0..self.pieces.len())
            .filter(|&order| self.since_landing(order) >= 0)
            .count()
    }

    /// The piece that is in the air, and the share of its fall that it has still to go.
    pub fn falling(&self) -> Option<(BuiltPiece, f64)> {
        let (order, left) = (self.landed(), -self.since_landing(self.landed()));
        let share = 1.0 - (1.0 - left as f64 / FALL as f64).powi(2);
        Some((self.pieces.get(order)?.1, share)).filter(|_| left <= FALL)
    }

    /// The piece that landed last, and the seconds since.
    pub fn latest(&self) -> Option<(BuiltPiece, f64)> {
        let order = self.landed().checked_sub(1)?;
        Some((self.pieces[order].1, self.since_landing(order) as f64 / 1e6))
    }

    /// The column that the camera is on. If it does not `glide`, it cuts from piece to piece.
    pub fn camera_column(&self, glides: bool) -> f64 {
        let column = |order: usize| {
            f64::from(
                self.pieces[order.min(self.pieces.len() - 1)]
                    .1
                    .placed
                    .column,
            )
        };
        let next = self.landed();
        let from = next.checked_sub(1).map_or(column(0) - 6.0, column);
        let flight = REVEAL_PER_PIECE - REST;
        let flown = (self.since_landing(next) + flight).clamp(0, flight) as f64 / flight as f64;
        let eased = if glides {
            1.0 - (1.0 - flown).powi(3)
        } else {
            flown.ceil()
        };
        from + (column(next) - from) * eased
    }
}
