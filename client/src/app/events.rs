//! Sends key presses, gamepad buttons and window events to whoever should get them.

use std::cell::Cell;

use flagrush_shared::keys::Keys;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, PointerEvent};

use super::{App, Command, Player, Settings};
use crate::audio::Cue;
use crate::input::{Device, Press, Source};
use crate::platform::{document, listen, window};
use crate::ui;
use crate::ui::focus::{self, Direction};

thread_local! {
    /// Whether the key that is repeating was first pressed in play. It must not then work the
    /// menu that follows.
    static REPEAT_IS_STEERING: Cell<bool> = const { Cell::new(false) };
}

type Handler = fn(&'static App, &Event);

const HANDLERS: [(&str, Handler); 13] = [
    ("keydown", |app, event| app.key_down(event)),
    ("keyup", |app, event| {
        app.input.hold(Source::Key(code(event)), Keys::NONE);
    }),
    ("pointerdown", |app, event| {
        let is_mouse = event.unchecked_ref::<PointerEvent>().pointer_type() == "mouse";
        app.input.set_device(if is_mouse {
            Device::Keyboard
        } else {
            Device::Touch
        });
    }),
    ("pointerup", App::release_pointer),
    ("pointercancel", App::release_pointer),
    ("click", App::sound_click),
    ("blur", |app, _| app.go_away()),
    ("visibilitychange", |app, _| app.go_away()),
    ("gamepadconnected", |app, _| {
        app.input.start_polling_gamepads()
    }),
    ("hashchange", |app, _| app.open_address()),
    ("online", |app, _| app.probe_server()),
    ("storage", |app, _| {
        app.player.replace(Player::load(&app.storage));
        app.settings.replace(Settings::load(&app.storage));
        app.apply_settings();
    }),
    ("beforeinstallprompt", |app, event| {
        event.prevent_default();
        app.install_offer.replace(Some(event.into()));
    }),
];

/// Autofill sends key events that have no code.
fn code(event: &Event) -> String {
    crate::platform::property(event, "code")
        .as_string()
        .unwrap_or_default()
}

impl App {
    pub(super) fn listen_to_page(&'static self) {
        for (name, handler) in HANDLERS {
            listen(&window(), name, Box::new(move |event| handler(self, event))).forget();
        }
    }

    pub(super) fn is_steering(&self) -> bool {
        self.screen().is_some_and(|screen| screen.is_steering()) && !ui::is_dialog_open()
    }

    fn command(&self, command: Command) -> bool {
        if ui::is_dialog_open() {
            if command == Command::Back {
                ui::close_dialog();
            }
            return command == Command::Back;
        }
        if self.screen().is_some_and(|screen| screen.command(command)) {
            return true;
        }
        let back = document()
            .query_selector("main .back")
            .ok()
            .flatten()
            .filter(|_| command == Command::Back);
        back.inspect(|back| back.unchecked_ref::<HtmlElement>().click())
            .is_some()
    }

    fn go_away(&self) {
        self.input.release_all();
        self.command(Command::Away);
    }

    fn release_pointer(&self, event: &Event) {
        self.input.hold_pointer(event.unchecked_ref(), Keys::NONE);
    }

    fn sound_click(&self, event: &Event) {
        let target = event
            .target()
            .and_then(|target| target.dyn_into::<Element>().ok());
        if let Some(Ok(Some(button))) = target.map(|target| target.closest(".button")) {
            self.audio.cue(if button.class_list().contains("back") {
                Cue::Back
            } else {
                Cue::Select
            });
        }
    }

    fn key_down(&self, event: &Event) {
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
        if !ui::is_dialog_open() && self.screen().is_some_and(|screen| screen.key(event)) {
            return true;
        }
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            // macOS reports no release of a key while Command is down.
            if event.meta_key() {
                self.input.release_all();
            }
            return false;
        }
        let keys = self.settings.borrow().bindings.keys(code);
        self.input.hold(Source::Key(code.into()), keys);
        let is_steering = keys != Keys::NONE && self.is_steering();
        if event.repeat() {
            return is_steering || REPEAT_IS_STEERING.get() || code == "Enter" || self.arrow(code);
        }
        REPEAT_IS_STEERING.set(is_steering);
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

    fn move_focus(&self, direction: Direction) {
        focus::step(direction);
        self.audio.cue(Cue::Move);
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
                self.change_settings(&|settings| settings.muted = !settings.muted);
                ui::toast(if self.settings().muted {
                    "Sound off"
                } else {
                    "Sound on"
                });
                true
            }
            _ => false,
        }
    }

    pub(super) fn poll_gamepads(&self) {
        let Some(press) = self.input.poll_gamepads() else {
            return;
        };
        self.audio.wake();
        match press {
            Press::Start if !self.command(Command::Pause) => self.accept(),
            Press::Start => {}
            Press::Retry => _ = self.command(Command::Retry),
            _ if self.is_steering() => {}
            Press::Move(direction) => self.move_focus(direction),
            Press::Accept => self.accept(),
            Press::Cancel => _ = self.command(Command::Back),
        }
    }

    fn accept(&self) {
        // The button that works a menu must not also jump in the game that follows.
        self.input.release_all();
        if focus::is_on_control() {
            focus::activate();
        } else {
            self.command(Command::Confirm);
        }
    }
}
