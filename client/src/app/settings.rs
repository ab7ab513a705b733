//! The player's preferences.

use std::cell::Ref;

use serde::{Deserialize, Serialize};

use super::App;
use crate::input::Bindings;
use crate::platform::device;
use crate::platform::storage::{Key, Storage};

const KEY: Key = Key {
    name: "settings",
    version: 1,
};

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub music_percent: u8,
    pub effects_percent: u8,
    pub muted: bool,
    /// None follows the system's setting.
    pub reduced_motion: Option<bool>,
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music_percent: 60,
            effects_percent: 80,
            muted: false,
            reduced_motion: None,
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    pub(super) fn load(storage: &Storage) -> Self {
        storage.load(KEY).unwrap_or_default()
    }
}

impl App {
    pub fn settings(&self) -> Ref<'_, Settings> {
        self.settings.borrow()
    }

    pub fn change_settings(&self, change: &dyn Fn(&mut Settings)) {
        change(&mut self.settings.borrow_mut());
        self.storage.save(KEY, &*self.settings());
        self.apply_settings();
    }

    pub fn reduces_motion(&self) -> bool {
        self.reduces_motion.get()
    }

    pub(super) fn apply_settings(&self) {
        let settings = self.settings();
        self.audio
            .set_volumes(settings.music_percent, settings.effects_percent);
        self.audio.set_muted(settings.muted);
        let reduced = settings
            .reduced_motion
            .unwrap_or_else(|| device::matches_media("(prefers-reduced-motion)"));
        self.reduces_motion.set(reduced);
        let _ =
            device::root().set_attribute("data-motion", if reduced { "reduced" } else { "full" });
    }
}
