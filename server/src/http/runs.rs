//! `api/runs`.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{StatusCode, header::CONTENT_DISPOSITION},
    response::IntoResponse,
};
use flagrush_shared::{
    course::Mode,
    level::Version,
    protocol::api::{NewRun, Saved, StoredRun},
    run::{Recording, Spec},
};
use serde::Deserialize;
use tokio::task::spawn_blocking;

use super::{
    App,
    body::Text,
    extract::{Actor, Id},
};
use crate::{
    error::{Error, Result},
    library::{BoardName, Library},
    player::Name,
    records::Claim,
};

/// The page puts a run's spec in the header of its keys. A script may give it as fields instead.
#[derive(Deserialize)]
struct Upload {
    #[serde(flatten)]
    run: NewRun,
    mode: Option<Mode>,
    version: Option<String>,
    seed: Option<u32>,
    rules: Option<u32>,
}

impl Upload {
    fn amend(&self, header: Spec) -> Result<Spec> {
        let version = self.version.as_deref().map(|text| {
            Version::parse(text).ok_or_else(|| Error::invalid("`version` must be 32 hex digits"))
        });
        Ok(Spec {
            mode: self.mode.unwrap_or(header.mode),
            version: version.transpose()?.or(header.version),
            seed: self.seed.unwrap_or(header.seed),
            rules: self.rules.unwrap_or(header.rules),
            level: header.level,
        })
    }
}

pub async fn post(
    State(app): State<Arc<App>>,
    Actor(player): Actor,
    body: Text,
) -> Result<Json<Saved>> {
    let mut upload: Upload = body.json()?;
    let name = Name::parse(
        upload
            .run
            .name
            .as_ref()
            .or(upload.run.name_if_new.as_ref())
            .map_or("", String::as_str),
    )?;
    let keys = std::mem::take(&mut upload.run.keys);
    // The longest keys take milliseconds to read, which no room's tick should wait for.
    let mut recording = spawn_blocking(move || Recording::parse(&keys))
        .await
        .map_err(Error::internal)??;
    recording.spec = upload.amend(recording.spec)?;
    let NewRun { level, share, .. } = upload.run;
    if let Some(level) = level.filter(|level| !level.is_empty() && *level != recording.spec.level) {
        recording.spec = complete(&app.library, &level, recording.spec).await?;
    }
    let claim = Claim {
        player,
        name,
        recording,
        live: false,
        share,
    };
    app.records.upload(claim).await.map(Json)
}

/// Fills in from the request's `level` what the header of the keys leaves out.
async fn complete(library: &Library, level: &str, header: Spec) -> Result<Spec> {
    if header.mode == Mode::Endless {
        return Ok(header);
    }
    let named = library.ranked(BoardName::parse(level)).await?.spec();
    // The same level may go by another id in a file, but then its version shows that it is the same.
    if header
        .version
        .is_some_and(|version| Some(version) != named.version)
        && !header.level.is_empty()
        && header.level != named.level
    {
        return Err(Error::invalid(
            "the header of the keys is for another level than `level`",
        ));
    }
    let mode = if named.mode == Mode::Race {
        header.mode
    } else {
        named.mode
    };
    Ok(Spec {
        mode,
        version: header.version,
        rules: header.rules,
        ..named
    })
}

pub async fn get(State(app): State<Arc<App>>, Id(id): Id) -> Result<Json<StoredRun>> {
    let (mut run, version) = app.store.run(&id).await?;
    if let Some(version) = version {
        run.texts = app.store.course_texts(&run.level, &version).await?;
    }
    Ok(Json(run))
}

pub async fn keys(State(app): State<Arc<App>>, Id(id): Id) -> Result<impl IntoResponse> {
    let (run, _) = app.store.run(&id).await?;
    // An id that has been found is hex digits, and so safe in a header.
    let disposition = format!("attachment; filename=\"flagrush-{id}.keys\"");
    Ok((
        [(CONTENT_DISPOSITION, disposition)],
        format!("player: {}\n{}", run.name, run.keys),
    ))
}

pub async fn share(State(app): State<Arc<App>>, Id(id): Id) -> Result<StatusCode> {
    app.store
        .share_run(&id)
        .await
        .map(|()| StatusCode::NO_CONTENT)
}
