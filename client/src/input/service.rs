//! The page's input: what is held now, and what the keys are called.

use std::cell::RefCell;

use flagrush_shared::course::Mode;
use flagrush_shared::keys::Keys;
use flagrush_shared::run::Run;
use js_sys::{Function, Map, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::bindings::{Bindings, InputAction};
use super::controls::{Controls, InputSource, JumpFrom};
use super::keyboard_layout::KeyboardLayout;
use super::shortcut::Shortcut;
use crate::platform::storage::{Key, Storage};
use crate::platform::{device, property, window};
use crate::ui::ChangeNotifier;

const LAYOUT_KEY: Key = Key {
    name: "keyboard",
    version: 1,
};

/// What the player last played with, which decides whether the pad and which hints are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputDevice {
    Keyboard,
    Touch,
    Gamepad,
}

pub struct Input {
    storage: &'static Storage,
    controls: RefCell<Controls>,
    bindings: RefCell<Bindings>,
    layout: RefCell<KeyboardLayout>,
    /// Follows [`held`](Self::held).
    pub held_changes: ChangeNotifier,
    /// Follows [`key_labels`](Self::key_labels) and [`clashes`](Self::clashes).
    pub label_changes: ChangeNotifier,
}

impl Input {
    pub fn new(storage: &'static Storage) -> Self {
        Self {
            storage,
            controls: RefCell::default(),
            bindings: RefCell::default(),
            layout: RefCell::new(storage.load(LAYOUT_KEY).unwrap_or_default()),
            held_changes: ChangeNotifier::default(),
            label_changes: ChangeNotifier::default(),
        }
    }

    /// The keys for the run's next tick. Call it once for each tick.
    pub fn keys(&self, run: &Run) -> Keys {
        let racer = run.racer();
        let keys = self
            .controls
            .borrow_mut()
            .next(JumpFrom::of(racer), racer.whip_ticks);
        match run.mode() {
            Mode::Endless if keys.has(Keys::JUMP) => Keys::JUMP,
            Mode::Endless => Keys::NONE,
            Mode::Race | Mode::Party | Mode::Campaign => keys,
        }
    }

    /// Whether the next tick has any key down.
    pub fn is_active(&self) -> bool {
        self.controls.borrow().is_active()
    }

    pub fn held(&self) -> Keys {
        self.controls.borrow().held()
    }

    /// Presses keys for one tick, as R does with `Keys::BACK`.
    pub fn tap(&self, keys: Keys) {
        self.controls.borrow_mut().tap(keys);
    }

    /// Sets what `source` holds from now on.
    pub fn hold(&self, source: InputSource, keys: Keys) {
        self.controls.borrow_mut().hold(source, keys);
        self.held_changes.notify();
    }

    /// Forgets taps that no tick has taken, such as those of a countdown. Held keys stay held.
    pub fn forget_taps(&self) {
        self.controls.borrow_mut().forget_taps();
    }

    pub fn release_all(&self) {
        self.controls.take();
        self.held_changes.notify();
    }

    /// Style sheets see this as `data-device` on the root element.
    pub fn set_device(&self, device: InputDevice) {
        let name = match device {
            InputDevice::Keyboard => "keyboard",
            InputDevice::Touch => "touch",
            InputDevice::Gamepad => "gamepad",
        };
        let _ = device::root().set_attribute("data-device", name);
    }

    pub fn set_bindings(&self, bindings: &Bindings) {
        self.bindings.replace(bindings.clone());
        self.label_changes.notify();
    }

    /// What the key with this `KeyboardEvent.code` does in a run.
    pub fn bound_keys(&self, code: &str) -> Keys {
        self.bindings.borrow().keys(code)
    }

    /// What is printed on the keys of an action.
    pub fn key_labels(&self, action: InputAction) -> Vec<String> {
        let (bindings, layout) = (self.bindings.borrow(), self.layout.borrow());
        let labels = bindings.codes(action).map(|code| layout.label(code).into());
        labels.collect()
    }

    /// The shortcuts that do not work during a run, since their keys are bound to `action`.
    pub fn clashes(&self, action: InputAction) -> Vec<Shortcut> {
        let (bindings, layout) = (self.bindings.borrow(), self.layout.borrow());
        let clash = |code| Shortcut::of(layout.label(code), code);
        bindings.codes(action).filter_map(clash).collect()
    }

    /// Notes that the key at `code` types `key` when unshifted.
    pub fn learn_key(&self, code: &str, key: &str) {
        if self.layout.borrow_mut().learn(code, key) {
            self.storage.save(LAYOUT_KEY, &*self.layout.borrow());
            self.label_changes.notify();
        }
    }

    /// Learns the whole layout at once. Only Chromium tells it, and only on https or localhost.
    pub fn ask_for_layout(&'static self) {
        let keyboard = property(&window().navigator(), "keyboard");
        let Ok(Ok(answer)) = property(&keyboard, "getLayoutMap")
            .dyn_into::<Function>()
            .map(|ask| ask.call0(&keyboard))
        else {
            return;
        };
        spawn_local(async move {
            if let Ok(map) = JsFuture::from(answer.unchecked_into::<Promise>()).await {
                let text = |value: JsValue| value.as_string().unwrap_or_default();
                map.unchecked_into::<Map>()
                    .for_each(&mut |key, code| self.learn_key(&text(code), &text(key)));
            }
        });
    }
}
