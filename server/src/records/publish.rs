//! Checks a level that is to be published: a finishing run must replay on it.

use std::{sync::Arc, time::Instant};

use flagrush_shared::{
    course::Course,
    keys::Tape,
    level::{Level, UNTITLED},
    protocol::api::NewLevel,
    run::{Recording, Run, Spec},
    search::Check,
};

use super::{identity, verify::conclude};
use crate::{
    error::{Error, Result},
    limits,
    player::{Name, Naming, PlayerKey, clean},
    store::Publication,
};

/// Gives the level as it will be stored, and the checker's warnings if it had to find the route.
pub fn check_level(player: PlayerKey, request: NewLevel) -> Result<(Publication, Vec<String>)> {
    let naming = match Naming::parse(request.name.as_deref(), request.name_if_new.as_deref())? {
        Naming::Keep => Naming::IfNew(Name::default()),
        naming => naming,
    };
    let level = Level::parse(&request.text).map_err(|faults| {
        let faults: Vec<_> = faults.iter().map(ToString::to_string).collect();
        Error::invalid(faults.join("\n"))
    });
    let level = Arc::new(level?);
    let (mut tape, warnings) = match request.keys {
        Some(keys) => (Tape::parse(&keys)?, Vec::new()),
        None => find_route(&level)?,
    };
    let course = Course::Level(level.clone());
    let result = conclude(&Run::replay(course.clone(), &tape), &mut tape)?;

    let id = identity::level_id(player, &request.text);
    let route = Recording {
        spec: Spec::of(&id, &course),
        tape,
    };
    let publication = Publication {
        id,
        player,
        naming,
        version: level.version.to_string(),
        name: Some(clean(&level.name))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| UNTITLED.to_owned()),
        columns: level.main().columns.len() as u32,
        time_ms: result.time_ms,
        fingerprint: identity::fingerprint(&route.spec, &route.tape),
        route: route.to_string(),
        text: request.text,
    };
    Ok((publication, warnings))
}

fn find_route(level: &Arc<Level>) -> Result<(Tape, Vec<String>)> {
    const TICKS_PER_SLICE: u32 = 50_000;
    let began = Instant::now();
    let mut check = Check::new(level.clone());
    while !check.advance(TICKS_PER_SLICE) && began.elapsed() < limits::PUBLISH_SEARCH_TIME {}
    let route = check.route().ok_or_else(|| {
        Error::invalid(match check.short_clock() {
            Some(clock) => format!("the checker found no route: {clock}"),
            None => {
                "the checker found no route; send a finishing run of your own as `keys`".to_owned()
            }
        })
    })?;
    let traps = check.notes().iter().filter(|note| note.kind.is_trap());
    Ok((route.keys.clone(), traps.map(ToString::to_string).collect()))
}
