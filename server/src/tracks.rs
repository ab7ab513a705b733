//! Makes tracks off the async threads, and keeps the latest, since finding a route takes a search.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

use flagrush_shared::{level::CatalogEntry, track::TrackId};
use tokio::{sync::Semaphore, task::spawn_blocking};

use crate::{
    error::{Error, Result},
    limits,
};

pub struct TrackCache {
    /// The most recently used is last.
    recent: Mutex<VecDeque<(TrackId, CatalogEntry)>>,
    /// One at a time, so that requests for tracks leave threads for replays.
    maker: Arc<Semaphore>,
}

impl Default for TrackCache {
    fn default() -> Self {
        Self {
            recent: Mutex::default(),
            maker: Arc::new(Semaphore::new(1)),
        }
    }
}

impl TrackCache {
    /// The track with its route.
    pub async fn entry(&self, track: TrackId) -> Result<CatalogEntry> {
        if let Some(entry) = self.cached(track) {
            return Ok(entry);
        }
        let turn = self.maker.clone().acquire_owned().await;
        // A whole room asks for the same track at once.
        if let Some(entry) = self.cached(track) {
            return Ok(entry);
        }
        let made = spawn_blocking(move || (track.entry(), turn)).await;
        let (entry, _turn) = made.map_err(Error::internal)?;
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if recent.len() == limits::CACHED_TRACKS {
            recent.pop_front();
        }
        recent.push_back((track, entry.clone()));
        Ok(entry)
    }

    /// What its board is filed under. This needs no route.
    pub async fn version(&self, track: TrackId) -> Result<String> {
        if let Some(entry) = self.cached(track) {
            return Ok(entry.level.version.to_string());
        }
        let version = spawn_blocking(move || track.level().version.to_string());
        version.await.map_err(Error::internal)
    }

    fn cached(&self, track: TrackId) -> Option<CatalogEntry> {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let index = recent.iter().position(|(id, _)| *id == track)?;
        let found = recent.remove(index)?;
        recent.push_back(found.clone());
        Some(found.1)
    }
}
