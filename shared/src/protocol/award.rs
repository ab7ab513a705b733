//! Something true about one racer's cup.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Award {
    pub kind: AwardKind,
    /// What the kind counts.
    pub figure: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum AwardKind {
    // Nobody did better at these.
    MostWins,
    /// Races with the quickest time from their own gate.
    Fastest,
    /// Places gained since their lowest standing.
    Comeback,
    /// The margin of their closest win over a rival, in ms.
    ClosestCall,
    MostCoins,
    MostFalls,
    MostBubbles,

    // Any number of racers can have these.
    /// Races, all finished without a fall.
    Flawless,
    /// Their best place, which was in the first three.
    Podium,
    /// Races, all finished.
    EveryFlag,
    Coins,
    Columns,
}
