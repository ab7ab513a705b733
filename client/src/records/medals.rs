//! The medals that the player's best times have earned.

use flagrush_shared::course::Course;
use flagrush_shared::run::Run;
use flagrush_shared::search::{Medal, Medals};

use super::service::Records;
use crate::services::Track;

/// None for a level with no known route.
pub fn medals(track: &Track) -> Option<Medals> {
    let route = Run::replay(Course::Level(track.level.clone()), track.route.as_ref()?);
    Some(Medals::from_route(route.time_ms()?))
}

impl Records {
    pub fn best_time_ms(&self, track: &Track) -> Option<u32> {
        self.best(&Course::Level(track.level.clone()))
    }

    /// The highest medal that the player holds on a level.
    pub fn medal(&self, track: &Track) -> Option<Medal> {
        let best_ms = self.best_time_ms(track)?;
        medals(track)?.earned(best_ms)
    }
}
