//! The levels that the page can play.

use std::cell::{Ref, RefCell};
use std::sync::Arc;

use flagrush_shared::keys::Tape;
use flagrush_shared::level::{Catalog, CatalogEntry, Level};
use flagrush_shared::protocol::api::LevelText;
use flagrush_shared::track::{Grade, TrackId};

use super::api::{Api, Reply};
use crate::platform;
use crate::platform::http::{RequestError, escape};
use crate::ui::ChangeNotifier;

/// Finding a track's route takes a search, so the latest are kept.
const CACHED_TRACKS: usize = 8;

fn parse(file: &LevelText) -> Option<CatalogEntry> {
    Some(CatalogEntry {
        id: file.id.clone(),
        level: Arc::new(Level::parse(&file.text).ok()?),
        route: file.keys.as_ref().and_then(|keys| Tape::parse(keys).ok()),
        world: None,
    })
}

pub struct Levels {
    /// Fires when the server's added levels have arrived or changed.
    pub changes: ChangeNotifier,
    api: &'static Api,
    catalog: RefCell<Catalog>,
    added: RefCell<Vec<LevelText>>,
    /// The oldest is first.
    tracks: RefCell<Vec<CatalogEntry>>,
}

impl Levels {
    pub fn new(api: &'static Api) -> Self {
        Self {
            changes: ChangeNotifier::default(),
            api,
            catalog: RefCell::new(Catalog::built_in()),
            added: RefCell::default(),
            tracks: RefCell::default(),
        }
    }

    /// Call it before anything else subscribes to the API, so that they find the levels here.
    pub fn start(&'static self) {
        self.api
            .changes
            .subscribe(|| self.add_server_levels())
            .forget();
    }

    /// The built-in levels and, once the server has answered, those that its operator added.
    pub fn catalog(&self) -> Ref<'_, Catalog> {
        self.catalog.borrow()
    }

    pub fn entries(&self) -> Ref<'_, [CatalogEntry]> {
        Ref::map(self.catalog(), Catalog::entries)
    }

    /// A level of the catalog or a track: one that needs no server.
    pub fn get(&self, id: &str) -> Option<CatalogEntry> {
        let listed = self.catalog().get(id).cloned();
        listed.or_else(|| Some(self.track(TrackId::parse(id)?)))
    }

    pub fn track(&self, track: TrackId) -> CatalogEntry {
        let (id, mut tracks) = (track.to_string(), self.tracks.borrow_mut());
        if let Some(entry) = tracks.iter().find(|entry| entry.id == id) {
            return entry.clone();
        }
        if tracks.len() == CACHED_TRACKS {
            tracks.remove(0);
        }
        let entry = track.entry();
        tracks.push(entry.clone());
        entry
    }

    /// The track that an id names, unless the operator has added a level with that id.
    pub fn track_id(&self, id: &str) -> Option<TrackId> {
        TrackId::parse(id).filter(|_| self.catalog().get(id).is_none())
    }

    /// Whether an id can only be that of a level which a player has published.
    pub fn is_published(&self, id: &str) -> bool {
        self.catalog().get(id).is_none() && TrackId::parse(id).is_none()
    }

    /// Replies at once with what [`get`](Self::get) has, and later with a published level.
    pub fn find(&self, id: &str, reply: Reply<CatalogEntry>) {
        if let Some(entry) = self.get(id) {
            return reply(Ok(entry));
        }
        let unreadable = || RequestError::invalid("That level needs a newer page. Try a reload.");
        let read = move |answer: Result<LevelText, RequestError>| {
            reply(answer.and_then(|file| parse(&file).ok_or_else(unreadable)))
        };
        self.api
            .get(&format!("api/levels/{}", escape(id)), Box::new(read));
    }

    /// A track that the player is unlikely to have seen. Its seed is short, and is no day's.
    pub fn random_track(grade: Grade) -> TrackId {
        let seed = 100_000 + (platform::random() % 900_000) as u32;
        TrackId { grade, seed }
    }

    fn add_server_levels(&self) {
        let files = match &*self.api.info() {
            Some(info) if info.levels != *self.added.borrow() => info.levels.clone(),
            _ => return,
        };
        for entry in files.iter().filter_map(parse) {
            self.catalog
                .borrow_mut()
                .add(&entry.id, entry.level, entry.route);
        }
        self.added.replace(files);
        self.changes.notify();
    }
}
