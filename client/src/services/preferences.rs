//! The player's preferences.

use std::cell::{Cell, Ref, RefCell};

use serde::{Deserialize, Serialize};

use crate::audio::Audio;
use crate::input::Bindings;
use crate::platform::device;
use crate::platform::storage::{Key, Storage};
use crate::ui::ChangeNotifier;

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

/// Stores the [`Settings`], and applies them to the sound and the page.
pub struct Preferences {
    pub changes: ChangeNotifier,
    storage: &'static Storage,
    audio: &'static Audio,
    settings: RefCell<Settings>,
    reduces_motion: Cell<bool>,
}

impl Preferences {
    pub fn new(storage: &'static Storage, audio: &'static Audio) -> Self {
        Self {
            changes: ChangeNotifier::default(),
            storage,
            audio,
            settings: RefCell::default(),
            reduces_motion: Cell::new(false),
        }
    }

    /// Loads the settings, and follows changes made in other tabs.
    pub fn start(&'static self) {
        let load = || {
            self.settings
                .replace(self.storage.load(KEY).unwrap_or_default());
            self.apply();
        };
        load();
        self.storage.watch_other_tabs(KEY.name, Box::new(load));
    }

    pub fn get(&self) -> Ref<'_, Settings> {
        self.settings.borrow()
    }

    pub fn change(&self, change: &dyn Fn(&mut Settings)) {
        change(&mut self.settings.borrow_mut());
        self.storage.save(KEY, &*self.get());
        self.apply();
    }

    pub fn reduces_motion(&self) -> bool {
        self.reduces_motion.get()
    }

    fn apply(&self) {
        let settings = self.get();
        self.audio
            .set_volumes(settings.music_percent, settings.effects_percent);
        self.audio.set_muted(settings.muted);
        let reduced = settings
            .reduced_motion
            .unwrap_or_else(|| device::matches_media("(prefers-reduced-motion)"));
        drop(settings);
        self.reduces_motion.set(reduced);
        let _ =
            device::root().set_attribute("data-motion", if reduced { "reduced" } else { "full" });
        self.changes.notify();
    }
}
