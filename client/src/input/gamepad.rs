//! Gamepads in the browser's standard layout. All that are connected act as one.

use flagrush_shared::keys::Keys;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

use super::{Device, Input, Source};
use crate::platform::window;
use crate::ui::focus::Direction;

const STICK_THRESHOLD: f64 = 0.5;

const SOUTH: u32 = 1 << 0;
const EAST: u32 = 1 << 1;
const WEST: u32 = 1 << 2;
const NORTH: u32 = 1 << 3;
const START: u32 = 1 << 9;
const UP: u32 = 1 << 12;
const DOWN: u32 = 1 << 13;
const LEFT: u32 = 1 << 14;
const RIGHT: u32 = 1 << 15;

/// What a newly pressed button means outside the racer's own controls.
#[derive(Clone, Copy)]
pub enum Press {
    Move(Direction),
    Accept,
    Cancel,
    Start,
    Retry,
}

const KEYS: [(u32, Keys); 5] = [
    (LEFT, Keys::LEFT),
    (RIGHT, Keys::RIGHT),
    (SOUTH, Keys::JUMP),
    (WEST | EAST, Keys::ATTACK),
    (DOWN, Keys::DOWN),
];

const PRESSES: [(u32, Press); 8] = [
    (SOUTH, Press::Accept),
    (EAST, Press::Cancel),
    (START, Press::Start),
    (NORTH, Press::Retry),
    (LEFT, Press::Move(Direction::Left)),
    (RIGHT, Press::Move(Direction::Right)),
    (UP, Press::Move(Direction::Up)),
    (DOWN, Press::Move(Direction::Down)),
];

impl Input {
    pub fn start_polling_gamepads(&self) {
        self.gamepad_buttons.set(Some(0));
    }

    /// Buttons send no events, so this is called on every frame.
    pub fn poll_gamepads(&self) -> Option<Press> {
        let before = self.gamepad_buttons.get()?;
        let gamepads = window().navigator().get_gamepads().ok()?;
        let connected = gamepads.iter().filter(|gamepad| gamepad.is_object());
        let down = connected.fold(0, |down, gamepad| down | buttons(gamepad.unchecked_ref()));
        self.gamepad_buttons.set(Some(down));
        if down == before {
            return None;
        }
        self.set_device(Device::Gamepad);
        let held = KEYS.iter().filter(|(buttons, _)| down & buttons != 0);
        self.hold(
            Source::Gamepad,
            held.fold(Keys::NONE, |keys, held| keys | held.1),
        );
        PRESSES
            .iter()
            .find(|(button, _)| down & !before & button != 0)
            .map(|pressed| pressed.1)
    }
}

/// One bit for each button that is down, with the left stick counted as the direction pad.
fn buttons(gamepad: &Gamepad) -> u32 {
    let mut down = 0;
    for (index, button) in gamepad.buttons().iter().take(16).enumerate() {
        down |= u32::from(button.unchecked_ref::<GamepadButton>().pressed()) << index;
    }
    for (axis, negative, positive) in [(0, LEFT, RIGHT), (1, UP, DOWN)] {
        let tilt = gamepad.axes().get(axis).as_f64().unwrap_or_default();
        if tilt.abs() > STICK_THRESHOLD {
            down |= if tilt < 0.0 { negative } else { positive };
        }
    }
    down
}
