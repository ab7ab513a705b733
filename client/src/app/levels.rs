//! The levels that the page can play.

use std::cell::Ref;
use std::sync::Arc;

use flagrush_shared::keys::Tape;
/// A level with its id and its best known route.
pub use flagrush_shared::level::Entry as Track;
use flagrush_shared::level::{Catalog, Level};
use flagrush_shared::protocol::api::LevelText;

use super::App;
use crate::platform::http::{Failure, escape};

fn parse(file: &LevelText) -> Option<Track> {
    Some(Track {
        id: file.id.clone(),
        level: Arc::new(Level::parse(&file.text).ok()?),
        route: file.keys.as_ref().and_then(|keys| Tape::parse(keys).ok()),
        world: None,
    })
}

impl App {
    /// The built-in levels and, once the server has answered, those that its host added.
    pub fn catalog(&self) -> Ref<'_, Catalog> {
        self.catalog.borrow()
    }

    pub fn tracks(&self) -> Ref<'_, [Track]> {
        Ref::map(self.catalog(), Catalog::entries)
    }

    /// Replies at once with a level of the catalog, and later with a published one.
    pub fn find_track(&'static self, id: &str, reply: Box<dyn FnOnce(Result<Track, Failure>)>) {
        let known = self.catalog().get(id).cloned();
        if let Some(track) = known {
            return reply(Ok(track));
        }
        let unreadable = || Failure::Refused {
            status: 500,
            message: "That level needs a newer page. Try a reload.".into(),
        };
        let read = move |answer: Result<LevelText, Failure>| {
            reply(answer.and_then(|file| parse(&file).ok_or_else(unreadable)))
        };
        self.get(&format!("api/levels/{}", escape(id)), Box::new(read));
    }

    pub(super) fn add_levels(&self, files: &[LevelText]) {
        for track in files.iter().filter_map(parse) {
            self.catalog
                .borrow_mut()
                .add(&track.id, track.level, track.route);
        }
    }
}
