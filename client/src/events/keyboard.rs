//! What a key press means: typing, steering, moving through a menu, or a shortcut.

use flagrush_shared::keys::Keys;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

use super::Dispatcher;
use crate::input::{Device, Source};
use crate::navigation::Command;
use crate::platform::property;
use crate::ui;
use crate::ui::focus::{self, Direction};

/// Autofill sends key events that have no code.
fn code(event: &Event) -> String {
    property(event, "code").as_string().unwrap_or_default()
}

impl Dispatcher {
    pub(super) fn key_up(&self, event: &Event) {
        self.input.hold(Source::Key(code(event)), Keys::NONE);
    }

    pub(super) fn key_down(&self, event: &Event) {
        let code = code(event);
        if !code.is_empty() && self.use_key(event.unchecked_ref(), &code) {
            event.prevent_default();
        }
    }

    /// Returns whether the game used the key, so that the browser should not.
    fn use_key(&self, event: &KeyboardEvent, code: &str) -> bool {
        if focus::is_typing() {
            return match code {
                "Escape" if !event.is_composing() => focus::leave(),
                "ArrowUp" | "ArrowDown" if focus::is_on("[type=text]") && !event.is_composing() => {
                    self.arrow(code)
                }
                _ => false,
            };
        }
        self.input.set_device(Device::Keyboard);
        if !ui::is_dialog_open() && self.router.screen().is_some_and(|screen| screen.key(event)) {
            return true;
        }
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            // macOS reports no release of a key while Command is down.
            if event.meta_key() {
                self.input.release_all();
            }
            return false;
        }
        let keys = self.preferences.get().bindings.keys(code);
        self.input.hold(Source::Key(code.into()), keys);
        let is_steering = keys != Keys::NONE && self.is_steering();
        if event.repeat() {
            return is_steering
                || self.repeat_is_steering.get()
                || code == "Enter"
                || self.arrow(code);
        }
        self.repeat_is_steering.set(is_steering);
        is_steering || self.arrow(code) || self.shortcut(&event.key(), code)
    }

    fn arrow(&self, code: &str) -> bool {
        self.move_focus(match code {
            "ArrowLeft" => Direction::Left,
            "ArrowRight" => Direction::Right,
            "ArrowUp" => Direction::Up,
            "ArrowDown" => Direction::Down,
            _ => return false,
        });
        true
    }

    /// Shortcuts go by the letter on the key, or by its place where the layout is not Latin.
    fn shortcut(&self, key: &str, code: &str) -> bool {
        match if key.is_ascii() {
            key
        } else {
            code.strip_prefix("Key").unwrap_or(code)
        } {
            "Escape" => self.command(Command::Back),
            "Enter" => !focus::is_on_control() && self.command(Command::Confirm),
            "p" | "P" => self.command(Command::Pause),
            "r" | "R" => self.command(Command::Retry),
            "m" | "M" => {
                self.preferences
                    .change(&|settings| settings.muted = !settings.muted);
                ui::toast(if self.preferences.get().muted {
                    "Sound off"
                } else {
                    "Sound on"
                });
                true
            }
            _ => false,
        }
    }
}
