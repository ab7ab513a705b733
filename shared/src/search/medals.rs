//! Medal times, which follow from the fastest known route.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
    Champion,
}

impl Medal {
    /// From the easiest to the hardest.
    pub const ALL: [Medal; 4] = [Medal::Bronze, Medal::Silver, Medal::Gold, Medal::Champion];

    pub const fn name(self) -> &'static str {
        match self {
            Medal::Bronze => "Bronze",
            Medal::Silver => "Silver",
            Medal::Gold => "Gold",
            Medal::Champion => "Champion",
        }
    }

    /// What it allows: a percentage of the route's time, and some milliseconds on top.
    const fn allowance(self) -> (u64, u64) {
        match self {
            // Stops at walls, no coins and a fall or two.
            Medal::Bronze => (250, 5000),
            // No falls.
            Medal::Silver => (140, 1000),
            // A run that never touches a wall.
            Medal::Gold => (113, 0),
            // The line with the most coins, almost without a mistake.
            Medal::Champion => (105, 0),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Medals {
    route_ms: u32,
}

impl Medals {
    pub const fn from_route(time_ms: u32) -> Medals {
        Medals { route_ms: time_ms }
    }

    pub const fn route_ms(self) -> u32 {
        self.route_ms
    }

    /// The slowest time that earns `medal`, rounded up to a tenth of a second.
    pub const fn time_ms(self, medal: Medal) -> u32 {
        let (percent, extra_ms) = medal.allowance();
        (self.route_ms as u64 * percent / 100 + extra_ms).next_multiple_of(100) as u32
    }

    pub fn earned(self, time_ms: u32) -> Option<Medal> {
        Medal::ALL
            .into_iter()
            .rfind(|&medal| time_ms <= self.time_ms(medal))
    }

    /// The medal to try for after a best time, if there is one left.
    pub fn next(self, best_ms: Option<u32>) -> Option<Medal> {
        let earned = best_ms.and_then(|time_ms| self.earned(time_ms));
        Medal::ALL.into_iter().find(|&medal| Some(medal) > earned)
    }
}
