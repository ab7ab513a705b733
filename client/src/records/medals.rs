//! The medals that the player's best times have earned.

use flagrush_shared::course::Course;
use flagrush_shared::level::CatalogEntry;
use flagrush_shared::run::Run;
use flagrush_shared::search::{Medal, Medals};

use super::service::Records;

/// None for a level with no known route.
pub fn medals(entry: &CatalogEntry) -> Option<Medals> {
    let route = Run::replay(Course::Level(entry.level.clone()), entry.route.as_ref()?);
    Some(Medals::from_route(route.time_ms()?))
}

impl Records {
    pub fn best_time_ms(&self, entry: &CatalogEntry) -> Option<u32> {
        self.best(&Course::Level(entry.level.clone()))
    }

    /// The highest medal that the player holds on a level.
    pub fn medal(&self, entry: &CatalogEntry) -> Option<Medal> {
        let best_ms = self.best_time_ms(entry)?;
        medals(entry)?.earned(best_ms)
    }
}
