//! Reads the published levels that a room is set to.

use flagrush_shared::{
    level::CatalogEntry, protocol::CourseChoice, room::limits::MAX_ROUNDS, track::TrackId,
};

use crate::{error::Result, library::Library};

/// The ids among `choices` that only the database can have.
pub fn published_ids<'a>(
    library: &Library,
    choices: impl Iterator<Item = &'a CourseChoice>,
) -> Vec<String> {
    let published = |choice: &CourseChoice| match choice {
        CourseChoice::Level(id)
            if library.catalog().get(id).is_none() && TrackId::parse(id).is_none() =>
        {
            Some(id.clone())
        }
        _ => None,
    };
    let mut ids: Vec<String> = choices.take(MAX_ROUNDS).filter_map(published).collect();
    ids.sort();
    ids.dedup();
    ids
}

/// Leaves out those that the server does not have.
pub async fn load(library: &Library, ids: Vec<String>) -> Result<Vec<CatalogEntry>> {
    let mut levels = Vec::new();
    for id in ids {
        match library.level(&id).await {
            Ok(known) => levels.push(CatalogEntry {
                id,
                level: known.level.clone(),
                route: known.route.clone(),
                world: None,
            }),
            Err(error) if error.is_temporary() => return Err(error),
            Err(_) => {}
        }
    }
    Ok(levels)
}

/// Those that have been removed. `flagrush admin` is another process, so rooms have to ask.
pub async fn removed(library: &Library, ids: Vec<String>) -> Vec<String> {
    let mut removed = Vec::new();
    for id in ids {
        if matches!(library.has_level(&id).await, Ok(false)) {
            removed.push(id);
        }
    }
    removed
}
