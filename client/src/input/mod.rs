//! Keyboard, touch and gamepad, merged into the keys of each tick.

mod bindings;
mod controls;
mod gamepad;
mod pad;

use std::cell::{Cell, RefCell};

pub use bindings::{ACTIONS, Bindings};
pub use controls::{Controls, Source};
use flagrush_shared::keys::Keys;
use flagrush_shared::sim::Racer;
pub use gamepad::Press;
pub use pad::Pad;

use crate::platform::device;

/// What the player last played with, which decides whether the pad and which hints are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Touch,
    Gamepad,
}

#[derive(Default)]
pub struct Input {
    controls: RefCell<Controls>,
    /// None until a gamepad has been connected, so that frames do not pay for polling.
    gamepad_buttons: Cell<Option<u32>>,
}

impl Input {
    /// The keys for the next tick: call it once for each.
    pub fn keys(&self, racer: &Racer) -> Keys {
        self.controls
            .borrow_mut()
            .next(racer.body.grounded, racer.whip_ticks)
    }

    /// Whether the next tick has any key down.
    pub fn is_active(&self) -> bool {
        self.controls.borrow().is_active()
    }

    /// Presses keys for one tick, as R does with `Keys::BACK`.
    pub fn tap(&self, keys: Keys) {
        self.controls.borrow_mut().tap(keys);
    }

    pub fn hold(&self, source: Source, keys: Keys) {
        self.controls.borrow_mut().hold(source, keys);
    }

    /// Forgets taps that no tick has taken, such as those of a countdown. Held keys stay held.
    pub fn forget_taps(&self) {
        self.controls.borrow_mut().forget_taps();
    }

    pub fn release_all(&self) {
        self.controls.take();
        self.light_pad();
    }

    /// Style sheets see this as `data-device` on the root element.
    pub fn set_device(&self, device: Device) {
        let name = match device {
            Device::Keyboard => "keyboard",
            Device::Touch => "touch",
            Device::Gamepad => "gamepad",
        };
        let _ = device::root().set_attribute("data-device", name);
    }
}
