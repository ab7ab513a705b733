//! Recognises a run that is another run with small edits.
//!
//! A [`Signature`] is the timing of a run, seen in two ways. One is its key changes. The other is
//! only what took effect, which padding a run with useless presses does not alter. A run is a
//! near-copy when, in either view, more of its timing matches to the tick than chance can explain.
//!
//! Signatures and their segment hashes are stored, so how they are made never changes.

mod alignment;
mod record;

use sha2::{Digest, Sha256};

/// Consecutive actions in a segment. Shorter ones survive more edits, and match more runs.
const SEGMENT_ACTIONS: usize = 5;
const MAX_STORED_SEGMENTS: usize = 16;
/// A player who is never more than a tick off is refused about once in two to the power of this.
const CERTAINTY_BITS: u32 = 17;

/// Something that the player did, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
struct TimedInput {
    tick: u16,
    kind: u8,
    /// Whether the player chose its tick freely, so that matching it is evidence of copying.
    is_timed: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signature {
    /// Each key going down or up.
    key_changes: Vec<TimedInput>,
    /// Jumps, swings of the whip and changes of direction.
    effects: Vec<TimedInput>,
}

impl Signature {
    /// Whether this run is `original` with small edits. The larger the `crowd` of runs with similar
    /// timing, the likelier a match by chance, and so the closer the match has to be.
    pub fn copies(&self, original: &Signature, crowd: u32) -> bool {
        let needed = alignment::points(CERTAINTY_BITS + crowd.max(1).ilog2());
        alignment::evidence(&original.effects, &self.effects) >= needed
            || alignment::evidence(&original.key_changes, &self.key_changes) >= needed
    }

    /// Whether it has enough inputs to be worth comparing.
    pub fn is_distinctive(&self) -> bool {
        let inputs = self.effects.len().max(self.key_changes.len());
        alignment::best_possible(inputs) >= alignment::points(CERTAINTY_BITS)
    }

    /// The index keys to store the run under. They do not overlap, so an edit spoils few of them.
    pub fn stored_segments(&self, board: i64) -> Vec<i64> {
        let apart = self
            .segments(board)
            .into_iter()
            .step_by(SEGMENT_ACTIONS - 1);
        apart.take(MAX_STORED_SEGMENTS).collect()
    }

    /// The index keys to look its originals up by: a hash of the gaps in every segment.
    pub fn segments(&self, board: i64) -> Vec<i64> {
        let actions = self
            .effects
            .iter()
            .filter(|input| record::is_action(input.kind));
        let ticks: Vec<u16> = actions.map(|input| input.tick).collect();
        let hash = |segment: &[u16]| {
            let mut hash = Sha256::new_with_prefix(board.to_le_bytes());
            for pair in segment.windows(2) {
                hash.update((pair[1] - pair[0]).to_le_bytes());
            }
            let hash = hash.finalize();
            i64::from(i32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]]))
        };
        ticks.windows(SEGMENT_ACTIONS).map(hash).collect()
    }

    /// The number of key changes, and then three bytes for each input.
    pub fn to_bytes(&self) -> Vec<u8> {
        let inputs = self
            .key_changes
            .iter()
            .chain(&self.effects)
            .flat_map(|input| {
                let [low, high] = input.tick.to_le_bytes();
                [low, high, input.kind << 1 | u8::from(input.is_timed)]
            });
        [self.key_changes.len() as u8]
            .into_iter()
            .chain(inputs)
            .collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Signature {
        let Some((&key_changes, inputs)) = bytes.split_first() else {
            return Signature::default();
        };
        let mut inputs = inputs
            .as_chunks()
            .0
            .iter()
            .map(|&[low, high, kind]| TimedInput {
                tick: u16::from_le_bytes([low, high]),
                kind: kind >> 1,
                is_timed: kind & 1 == 1,
            });
        Signature {
            key_changes: inputs.by_ref().take(key_changes.into()).collect(),
            effects: inputs.collect(),
        }
    }
}
