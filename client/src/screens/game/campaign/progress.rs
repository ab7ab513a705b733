//! Which levels a campaign may be started from.

use serde::{Deserialize, Serialize};

use crate::platform::storage::{Key, Storage};

const KEY: Key = Key {
    name: "progress",
    version: 1,
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The ids of the levels that a campaign has reached.
    unlocked: Vec<String>,
}

impl Progress {
    pub fn load(storage: &Storage) -> Self {
        storage.load(KEY).unwrap_or_default()
    }

    pub fn unlock(storage: &Storage, id: &str) {
        let mut progress = Self::load(storage);
        if !progress.is_unlocked(id) {
            progress.unlocked.push(id.into());
            storage.save(KEY, &progress);
        }
    }

    pub fn is_unlocked(&self, id: &str) -> bool {
        self.unlocked.iter().any(|unlocked| unlocked == id)
    }
}
