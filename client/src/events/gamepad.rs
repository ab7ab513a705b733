//! What a gamepad's buttons do.

use std::cell::{Cell, RefCell};

use super::menus::Menus;
use crate::input::{Gamepads, Input, InputDevice, InputSource, MenuButton};
use crate::navigation::Command;
use crate::ui::focus::{self, Direction};

/// A direction that is held to one side repeats after this long, and then this often.
const REPEAT_DELAY_TICKS: u32 = 14;
const REPEAT_TICKS: u32 = 3;

pub struct GamepadHandler {
    input: &'static Input,
    menus: &'static Menus,
    /// None until one has been connected, so that frames do not pay for polling.
    gamepads: RefCell<Option<Gamepads>>,
    /// The side that is held, and the ticks until it repeats.
    repeat: Cell<Option<(Direction, u32)>>,
}

impl GamepadHandler {
    pub fn new(input: &'static Input, menus: &'static Menus) -> Self {
        Self {
            input,
            menus,
            gamepads: RefCell::default(),
            repeat: Cell::default(),
        }
    }

    pub fn start_polling(&self) {
        self.gamepads.borrow_mut().get_or_insert_default();
    }

    pub fn poll(&self, ticks: u32) {
        self.repeat_move(ticks);
        let changes = (self.gamepads.borrow_mut().as_mut()).map(|gamepads| gamepads.poll(ticks));
        for change in changes.into_iter().flatten() {
            self.input.set_device(InputDevice::Gamepad);
            self.input
                .hold(InputSource::Gamepad(change.index), change.held);
            self.repeat.set(match change.held.direction() {
                -1 => Some((Direction::Left, REPEAT_DELAY_TICKS)),
                1 => Some((Direction::Right, REPEAT_DELAY_TICKS)),
                _ => None,
            });
            if let Some(button) = change.pressed {
                self.press(button);
            }
        }
    }

    /// Only a screen's own cursor repeats. The focus moves once for each press.
    fn repeat_move(&self, ticks: u32) {
        let Some((direction, ticks_left)) = self.repeat.get() else {
            return;
        };
        let ticks_left = ticks_left.saturating_sub(ticks);
        if ticks_left == 0 && !self.menus.is_steering() {
            self.menus.command(Command::Move(direction));
        }
        self.repeat.set(Some((
            direction,
            if ticks_left == 0 {
                REPEAT_TICKS
            } else {
                ticks_left
            },
        )));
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
