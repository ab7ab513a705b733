//! Drafts in the browser's storage, and the ways to start one.
//!
//! Each is its level text under a key of its own, so a stroke rewrites only that draft.

use std::rc::Rc;

use flagrush_shared::level::Draft;

use super::Studio;
use super::dialogs::fault_list;
use crate::editor::starter;
use crate::platform::storage::Key;
use crate::platform::{files, random};
use crate::ui;

const MAX_DRAFTS: usize = 50;
/// The drafts' ids, the last edited first.
const INDEX: Key = Key {
    name: "drafts",
    version: 1,
};

fn key(id: &str) -> Key<'_> {
    Key {
        name: id,
        version: 1,
    }
}

fn new_id() -> String {
    format!("draft.{:016x}", random())
}

impl Studio {
    pub(super) fn draft_ids(&self) -> Vec<String> {
        self.app.storage.load(INDEX).unwrap_or_default()
    }

    pub(super) fn text_of(&self, id: &str) -> Option<String> {
        self.app.storage.load(key(id))
    }

    pub(super) fn stored(&self, id: &str) -> Option<Draft> {
        Draft::parse(&self.text_of(id)?).ok()
    }

    pub(super) fn save(&self, draft: &Draft) {
        let (mut id, text) = (self.draft_id.borrow_mut(), draft.to_text());
        if self.text_of(&id) != self.stored_text.replace(Some(text.clone())) {
            // Another tab has changed this draft. Both keep their work.
            *id = new_id();
        }
        self.app.storage.save(key(&id), &text);
        let mut ids = self.draft_ids();
        if ids.first() != Some(&id) {
            ids.retain(|other| *other != *id);
            ids.insert(0, id.clone());
            self.app.storage.save(INDEX, &ids);
        }
        // From now on a refresh must open this draft, and not a new copy of what it began as.
        if self.app.address() != "editor" {
            self.app.set_address("editor");
        }
    }

    pub(super) fn delete(self: &Rc<Self>, id: &str) {
        let mut ids = self.draft_ids();
        ids.retain(|other| other != id);
        self.app.storage.save(INDEX, &ids);
        self.app.storage.remove(key(id));
        if *self.draft_id.borrow() == id {
            self.open_latest();
        }
    }

    pub(super) fn open_latest(self: &Rc<Self>) {
        let latest = self
            .draft_ids()
            .into_iter()
            .find_map(|id| Some((self.stored(&id)?, id)));
        let (draft, id) = latest.unwrap_or_else(|| (starter(), new_id()));
        self.load(id, draft);
    }

    pub(super) fn start(self: &Rc<Self>, draft: Draft) {
        if self.draft_ids().len() < MAX_DRAFTS {
            self.load(new_id(), draft);
        } else {
            ui::toast(&format!(
                "This browser keeps {MAX_DRAFTS} drafts. Delete one under Files first."
            ));
        }
    }

    /// Starts from a built-in or published level.
    pub(super) fn start_from(self: &Rc<Self>, id: &str) {
        let studio = Rc::downgrade(self);
        self.app.find_track(
            id,
            Box::new(move |track| match (studio.upgrade(), track) {
                (Some(studio), Ok(track)) => studio.start(track.level.to_draft()),
                (Some(_), Err(failure)) => ui::toast(failure.message()),
                (None, _) => {}
            }),
        );
    }

    pub(super) fn import(self: &Rc<Self>) {
        let studio = Rc::downgrade(self);
        files::pick(Rc::new(move |picked| {
            match (studio.upgrade(), picked.map(|text| Draft::parse(&text))) {
                (Some(studio), Ok(Ok(draft))) => {
                    studio.start(draft);
                    studio.save(studio.editor.borrow().draft());
                }
                (Some(_), Ok(Err(faults))) => {
                    ui::dialog("That is not a level", vec![fault_list(&faults)])
                }
                (Some(_), Err(message)) => ui::toast(message),
                (None, _) => {}
            }
        }));
    }
}
