//! Publishes a level once a finishing run replays on it.

use std::{sync::Arc, time::Instant};

use flagrush_shared::{
    course::Course,
    keys::Tape,
    level::Level,
    protocol::api::{NewLevel, PublishedLevel},
    run::{Recording, Run, Spec},
    search::Check,
};

use super::{Records, identity, verify::conclude};
use crate::{
    error::{Error, Result},
    limits,
    player::{Name, PlayerKey, clean},
    store::Publication,
};

impl Records {
    pub async fn publish(&self, player: PlayerKey, request: NewLevel) -> Result<PublishedLevel> {
        let level = self
            .0
            .lanes
            .long
            .run(move || prove(player, request))
            .await?;
        let published = self.0.store.publish_level(&level).await?;
        tracing::info!(
            level = published.id,
            player = player.id(),
            "level published"
        );
        Ok(published)
    }
}

fn prove(
    player: PlayerKey,
    NewLevel {
        text, keys, name, ..
    }: NewLevel,
) -> Result<Publication> {
    let author = name.as_deref().map(Name::parse).transpose()?;
    let level = Arc::new(Level::parse(&text).map_err(|faults| {
        Error::invalid(
            faults
                .iter()
                .map(ToString::to_string)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    })?);
    let mut tape = match keys {
        Some(keys) => Tape::parse(&keys)?,
        None => find_route(&level)?,
    };
    let course = Course::Level(level.clone());
    let figures = conclude(&Run::replay(course.clone(), &tape), &mut tape)?;

    let id = identity::level_id(player, &text);
    let route = Recording {
        spec: Spec::of(&id, &course),
        tape,
    };
    Ok(Publication {
        id,
        player,
        author,
        version: level.version.to_string(),
        name: Some(clean(&level.name))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| "Untitled".to_owned()),
        columns: level.main().columns.len() as u32,
        time_ms: figures.time_ms,
        fingerprint: identity::fingerprint(&route.spec, &route.tape),
        route: route.to_string(),
        text,
    })
}

fn find_route(level: &Arc<Level>) -> Result<Tape> {
    const TICKS_PER_SLICE: u32 = 50_000;
    let began = Instant::now();
    let mut check = Check::new(level.clone());
    while !check.advance(TICKS_PER_SLICE) && began.elapsed() < limits::PUBLISH_SEARCH_TIME {}
    let route = check.route().map(|route| route.keys.clone());
    route.ok_or_else(|| {
        Error::invalid("the checker found no route; send a finishing run of your own as `keys`")
    })
}
