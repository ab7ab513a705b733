//! The levels that the page can play.

use std::cell::{Ref, RefCell};
use std::sync::Arc;

use flagrush_shared::keys::Tape;
use flagrush_shared::level::{Catalog, CatalogEntry, Level};
use flagrush_shared::protocol::api::LevelText;

use super::api::{Api, Reply};
use crate::platform::http::{RequestError, escape};
use crate::ui::ChangeNotifier;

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
}

impl Levels {
    pub fn new(api: &'static Api) -> Self {
        Self {
            changes: ChangeNotifier::default(),
            api,
            catalog: RefCell::new(Catalog::built_in()),
            added: RefCell::default(),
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

    /// Replies at once with a level of the catalog, and later with a published one.
    pub fn find(&self, id: &str, reply: Reply<CatalogEntry>) {
        let known = self.catalog().get(id).cloned();
        if let Some(entry) = known {
            return reply(Ok(entry));
        }
        let unreadable = || RequestError::invalid("That level needs a newer page. Try a reload.");
        let read = move |answer: Result<LevelText, RequestError>| {
            reply(answer.and_then(|file| parse(&file).ok_or_else(unreadable)))
        };
        self.api
            .get(&format!("api/levels/{}", escape(id)), Box::new(read));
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
