//! The hashes by which runs and levels are known. They are stored, so they never change.

use flagrush_shared::{keys::Tape, run::Spec};
use sha2::{Digest, Sha256};

use crate::{limits, player::PlayerKey};

/// The same for the same keys from the same player on the same board.
pub fn run_id(player: PlayerKey, spec: &Spec, tape: &Tape) -> String {
    hash(
        8,
        &[
            &player.0,
            board(spec).as_bytes(),
            tape.to_string().as_bytes(),
        ],
    )
}

/// The same for the same keys on the same board, unless two players could share them by chance.
pub fn fingerprint(spec: &Spec, tape: &Tape) -> Option<String> {
    let changes = tape.stretches().len().saturating_sub(1);
    (changes > limits::SIMPLE_RUN_KEY_CHANGES)
        .then(|| hash(12, &[board(spec).as_bytes(), tape.to_string().as_bytes()]))
}

pub fn level_id(author: PlayerKey, text: &str) -> String {
    hash(5, &[&author.0, text.as_bytes()])
}

/// Leaves out the level's id where there is a version, since one board may go by several.
fn board(spec: &Spec) -> String {
    let course = spec
        .version
        .map_or_else(|| spec.level.clone(), |version| version.to_string());
    format!("{course} {} {}\n", spec.seed, spec.rules)
}

fn hash(bytes: usize, parts: &[&[u8]]) -> String {
    hex::encode(&Sha256::digest(parts.concat())[..bytes])
}
