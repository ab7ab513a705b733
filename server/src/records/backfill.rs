//! Gives signatures to the runs of a database from before there were any.

use std::{collections::HashMap, time::Duration};

use flagrush_shared::run::Recording;
use tokio::{task::spawn_blocking, time::sleep};

use crate::{
    error::{Error, Result},
    library::Library,
    signature::Signature,
    store::Store,
};

const RUNS_PER_COMMIT: u32 = 500;
/// The server does this many before it serves, which is all of them in most databases.
const COMMITS_AT_START: u32 = 20;
const RETRY_PAUSE: Duration = Duration::from_secs(60);

/// Returns after a few seconds at most, and leaves the rest to a task.
pub async fn sign_old_runs(library: Library, store: Store) {
    for _ in 0..COMMITS_AT_START {
        match sign_batch(&library, &store).await {
            Ok(0) => return,
            Ok(_) => {}
            Err(_) => break,
        }
    }
    tokio::spawn(async move {
        tracing::info!("indexing old runs for the copy check");
        loop {
            match sign_batch(&library, &store).await {
                Ok(0) => return tracing::info!("old runs are indexed"),
                Ok(_) => {}
                Err(_) => sleep(RETRY_PAUSE).await,
            }
        }
    });
}

/// Gives the number of runs done.
async fn sign_batch(library: &Library, store: &Store) -> Result<usize> {
    let (mut courses, mut runs) = (HashMap::new(), Vec::new());
    for run in store.unsigned_runs(RUNS_PER_COMMIT).await? {
        let mut replay = None;
        if let Ok(Recording { spec, tape }) = Recording::parse(&run.keys) {
            let key = (spec.version, spec.seed, spec.rules);
            let course = match courses.get(&key) {
                Some(course) => Option::clone(course),
                None => library.stored_course(&run.course, &spec).await?,
            };
            courses.insert(key, course.clone());
            replay = course.map(|course| (course, tape));
        }
        runs.push((run.id, replay));
    }
    let signed = spawn_blocking(move || {
        let signed = runs.into_iter().map(|(id, replay)| {
            let signature = replay.map(|(course, tape)| Signature::record(course, &tape));
            (id, signature.filter(Signature::is_distinctive))
        });
        signed.collect::<Vec<_>>()
    });
    let signed = signed.await.map_err(Error::internal)?;
    if !signed.is_empty() {
        store.sign_runs(&signed).await?;
    }
    Ok(signed.len())
}
