//! Drafts in the browser's storage.
//!
//! Each has up to three items of its own, so a stroke rewrites only that draft: `draft.ID` is its
//! level text, `draft.ID.history` its undo and redo, and `draft.ID.runs` the author's runs.

use flagrush_shared::level::Draft;

use crate::editor::{AuthorRuns, Document, MAX_HISTORY_BYTES, Steps, Workspace, starter};
use crate::platform::random;
use crate::platform::storage::{Key, Storage};

const MAX_DRAFTS: usize = 50;
/// For all drafts together. Browsers give a site about 5 MB, which records need too.
const MAX_STORED_HISTORY_BYTES: usize = 1 << 20;
/// The drafts' ids, the last edited first.
const INDEX: &str = "drafts";

fn key(name: &str) -> Key<'_> {
    Key { name, version: 1 }
}

fn history_item(id: &str) -> String {
    format!("{id}.history")
}

fn runs_item(id: &str) -> String {
    format!("{id}.runs")
}

fn new_id() -> String {
    format!("draft.{:016x}", random())
}

/// A workspace, and where it is stored.
pub struct OpenDraft {
    pub workspace: Workspace,
    pub id: String,
    /// What was stored under that id when this page last read or wrote it.
    stored_text: Option<String>,
}

impl OpenDraft {
    fn unsaved(draft: Draft) -> OpenDraft {
        OpenDraft {
            workspace: Workspace::new(Document::new(draft), AuthorRuns::default()),
            id: new_id(),
            stored_text: None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct DraftStore {
    storage: &'static Storage,
}

impl DraftStore {
    pub fn new(storage: &'static Storage) -> Self {
        Self { storage }
    }

    pub fn ids(self) -> Vec<String> {
        self.storage.load(key(INDEX)).unwrap_or_default()
    }

    /// Every draft that can be read, with its id.
    pub fn list(self) -> Vec<(String, Draft)> {
        let read = |id: String| Some((id.clone(), Draft::parse(&self.text(&id)?).ok()?));
        self.ids().into_iter().filter_map(read).collect()
    }

    pub fn open(self, id: &str) -> Option<OpenDraft> {
        let text = self.text(id)?;
        let document = Document::restore(text.clone(), self.history(id))?;
        Some(OpenDraft {
            workspace: Workspace::new(document, self.runs(id)),
            id: id.to_owned(),
            stored_text: Some(text),
        })
    }

    /// A blank level, if there is no draft.
    pub fn open_latest(self) -> OpenDraft {
        let latest = self.ids().iter().find_map(|id| self.open(id));
        latest.unwrap_or_else(|| OpenDraft::unsaved(starter()))
    }

    /// Why no draft can be added, if none can.
    pub fn ensure_room(self) -> Result<(), String> {
        if self.ids().len() < MAX_DRAFTS {
            return Ok(());
        }
        Err(format!(
            "This browser keeps {MAX_DRAFTS} drafts. Delete one under Files first."
        ))
    }

    /// Stores nothing until the draft is saved.
    pub fn create(self, draft: Draft) -> Result<OpenDraft, String> {
        self.ensure_room().map(|()| OpenDraft::unsaved(draft))
    }

    pub fn save(self, draft: &mut OpenDraft) {
        let document = draft.workspace.document();
        if self.text(&draft.id) != draft.stored_text.replace(document.text().to_owned()) {
            // Another tab has changed this draft. Both keep their work.
            draft.id = new_id();
        }
        let id = &draft.id;
        let save_text = || self.storage.save(key(id), &document.text());
        if !save_text() {
            // A level matters more than any undo history.
            self.trim_histories(&self.ids(), 0);
            save_text();
        }
        self.move_to_front(id);
        let stored_runs = self.runs(id);
        let mut runs = stored_runs.clone();
        runs.merge(draft.workspace.runs());
        if runs != stored_runs {
            self.storage.save(key(&runs_item(id)), &runs);
        }
        self.storage.save(key(&history_item(id)), document.steps());
    }

    pub fn delete(self, id: &str) {
        let mut ids = self.ids();
        ids.retain(|other| other != id);
        self.storage.save(key(INDEX), &ids);
        for item in [id, &history_item(id), &runs_item(id)] {
            self.storage.remove(key(item));
        }
    }

    fn text(self, id: &str) -> Option<String> {
        self.storage.load(key(id))
    }

    fn history(self, id: &str) -> Steps {
        (self.storage.load(key(&history_item(id)))).unwrap_or_default()
    }

    fn runs(self, id: &str) -> AuthorRuns {
        self.storage.load(key(&runs_item(id))).unwrap_or_default()
    }

    fn move_to_front(self, id: &str) {
        let mut ids = self.ids();
        if ids.first().is_none_or(|first| first != id) {
            ids.retain(|other| other != id);
            self.trim_histories(&ids, MAX_STORED_HISTORY_BYTES - MAX_HISTORY_BYTES);
            ids.insert(0, id.to_owned());
            self.storage.save(key(INDEX), &ids);
        }
    }

    /// Keeps the histories of the first of `ids`, as far as they fit in `max_bytes`.
    fn trim_histories(self, ids: &[String], max_bytes: usize) {
        let mut bytes = 0;
        for id in ids {
            bytes += self.history(id).stored_bytes();
            if bytes > max_bytes {
                self.storage.remove(key(&history_item(id)));
            }
        }
    }
}
