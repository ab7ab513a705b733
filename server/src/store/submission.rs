//! A run on its way into the database.

use crate::player::{Name, PlayerKey};

/// A run that the server has replayed, or has found that it cannot.
pub struct Submission {
    pub id: String,
    pub player: PlayerKey,
    pub name: Name,
    /// The board's name in addresses.
    pub course: String,
    /// The board's version. None keeps the run unranked.
    pub board: Option<String>,
    /// Equal for copies. None for a run so simple that two players may share it.
    pub fingerprint: Option<String>,
    /// Whether its keys are those of a built-in route.
    pub follows_route: bool,
    pub figures: Figures,
    pub live: bool,
    pub share: bool,
    pub keys: String,
}

/// What a run came to.
#[derive(Clone, Copy, Default)]
pub struct Figures {
    pub time_ms: u32,
    pub score: u32,
    pub coins: u32,
    /// Whether its board ranks by score and not by time.
    pub scored: bool,
}

impl Figures {
    /// One number to sort by, lowest first: time or score, and then more coins.
    pub(super) fn merit(self) -> i64 {
        const COIN_BITS: u32 = 20;
        let measure = if self.scored {
            -i64::from(self.score)
        } else {
            i64::from(self.time_ms)
        };
        (measure << COIN_BITS) - i64::from(self.coins.min((1 << COIN_BITS) - 1))
    }
}
