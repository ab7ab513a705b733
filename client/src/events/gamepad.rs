//! What a gamepad's buttons do.

use std::cell::RefCell;

use super::menus::Menus;
use crate::input::{Gamepads, Input, InputDevice, InputSource, MenuButton};
use crate::navigation::Command;
use crate::ui::focus;

pub struct GamepadHandler {
    input: &'static Input,
    menus: &'static Menus,
    /// None until one has been connected, so that frames do not pay for polling.
    gamepads: RefCell<Option<Gamepads>>,
}

impl GamepadHandler {
    pub fn new(input: &'static Input, menus: &'static Menus) -> Self {
        Self {
            input,
            menus,
            gamepads: RefCell::default(),
        }
    }

    pub fn start_polling(&self) {
        self.gamepads.borrow_mut().get_or_insert_default();
    }

    pub fn poll(&self, ticks: u32) {
        let changes = (self.gamepads.borrow_mut().as_mut()).map(|gamepads| gamepads.poll(ticks));
        for change in changes.into_iter().flatten() {
            self.input.set_device(InputDevice::Gamepad);
            self.input
                .hold(InputSource::Gamepad(change.index), change.held);
            if let Some(button) = change.pressed {
                self.press(button);
            }
        }
    }

    fn press(&self, button: MenuButton) {
        self.menus.audio.wake();
        match button {
            MenuButton::Start if !self.menus.command(Command::Pause) => self.accept(),
            MenuButton::Start => {}
            MenuButton::Retry => _ = self.menus.command(Command::Retry),
            _ if self.menus.is_for_game() => {}
            MenuButton::Move(direction) => self.menus.move_focus(direction),
            MenuButton::Accept => self.accept(),
            MenuButton::Cancel => _ = self.menus.command(Command::Back),
        }
    }

    fn accept(&self) {
        // The button that works a menu must not also jump in the game that follows.
        self.input.release_all();
        if focus::is_on_control() {
            focus::activate();
        } else {
            self.menus.command(Command::Confirm);
        }
    }
}
