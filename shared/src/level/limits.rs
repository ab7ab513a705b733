//! The limits of a level file.

pub const MAX_COLUMNS: usize = 2000;
pub const MAX_AREAS: usize = 8;
pub const MAX_NAME_CHARS: usize = 60;
/// In clock units: twenty minutes.
pub const MAX_TIME: u32 = 3000;
/// Twice what the most areas of the greatest width take.
pub const MAX_TEXT_BYTES: usize = 512 << 10;
/// The most creatures in any [`CROWD_COLUMNS`] columns of an area.
pub const MAX_CROWD: usize = 48;
pub const CROWD_COLUMNS: usize = 48;
