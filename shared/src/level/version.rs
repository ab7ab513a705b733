//! A level's content hash.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Draft, Style, Tile};

/// Names one playable form of a level, or of a world: the first half of a SHA-256.
///
/// Stored runs and boards are filed under it, so the algorithm never changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Version(pub [u8; 16]);

impl Version {
    /// Covers only what affects play, so a renamed or redecorated level keeps its board.
    pub(super) fn of_level(draft: &Draft, pole_column: i32) -> Version {
        let mut bytes = vec![b'L', u8::from(draft.style == Style::Hunter)];
        bytes.extend(draft.time.to_le_bytes());
        bytes.extend(pole_column.to_le_bytes());
        for area in &draft.areas {
            bytes.push(b'\n');
            let tiles = area.columns.as_flattened();
            bytes.extend(tiles.iter().map(|&tile| as_played(tile).glyph() as u8));
        }
        Version::of_bytes(&bytes)
    }

    /// The version of several levels played in a row.
    pub fn of_world(levels: impl Iterator<Item = Version>) -> Version {
        let mut bytes = vec![b'W'];
        levels.for_each(|level| bytes.extend(level.0));
        Version::of_bytes(&bytes)
    }

    /// The hash itself, of anything.
    pub fn of_bytes(bytes: &[u8]) -> Version {
        let mut version = Version([0; 16]);
        version.0.copy_from_slice(&Sha256::digest(bytes)[..16]);
        version
    }

    /// Reads the 32 hex digits that `Display` writes.
    pub fn parse(text: &str) -> Option<Version> {
        let mut version = Version([0; 16]);
        hex::decode_to_slice(text, &mut version.0).ok()?;
        Some(version)
    }
}

/// One tile for each set of tiles that differ only in their looks.
fn as_played(tile: Tile) -> Tile {
    use Tile::*;
    match tile {
        Pole | Flag => Sky,
        Stone | Spent | MouthLeft | MouthRight | PipeLeft | PipeRight => Ground,
        other => other,
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&hex::encode(self.0))
    }
}
