//! Sends window events, commands and gamepad buttons to whoever should get them.

mod keyboard;

use std::cell::Cell;

use flagrush_shared::keys::Keys;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, PointerEvent};

use crate::audio::{Audio, Cue};
use crate::input::{Device, Input, Press};
use crate::navigation::{Command, Router};
use crate::platform::{device, document, listen, window};
use crate::services::{Preferences, leak};
use crate::ui;
use crate::ui::focus::{self, Direction};

type Handler = fn(&'static Dispatcher, &Event);

const HANDLERS: [(&str, Handler); 9] = [
    ("keydown", Dispatcher::key_down),
    ("keyup", Dispatcher::key_up),
    ("pointerdown", |dispatcher, event| {
        let is_mouse = event.unchecked_ref::<PointerEvent>().pointer_type() == "mouse";
        dispatcher.input.set_device(if is_mouse {
            Device::Keyboard
        } else {
            Device::Touch
        });
    }),
    ("pointerup", Dispatcher::release_pointer),
    ("pointercancel", Dispatcher::release_pointer),
    ("click", Dispatcher::sound_click),
    ("blur", |dispatcher, _| dispatcher.go_away()),
    ("visibilitychange", |dispatcher, _| dispatcher.go_away()),
    ("gamepadconnected", |dispatcher, _| {
        dispatcher.input.start_polling_gamepads()
    }),
];

pub struct Dispatcher {
    input: &'static Input,
    audio: &'static Audio,
    router: &'static Router,
    preferences: &'static Preferences,
    /// Whether the key that is repeating was first pressed in play. It must not then work the
    /// menu that follows.
    repeat_is_steering: Cell<bool>,
}

impl Dispatcher {
    /// Listens for the life of the page.
    pub fn start(
        input: &'static Input,
        audio: &'static Audio,
        router: &'static Router,
        preferences: &'static Preferences,
    ) -> &'static Self {
        let dispatcher = leak(Self {
            input,
            audio,
            router,
            preferences,
            repeat_is_steering: Cell::new(false),
        });
        input.set_device(if device::matches_media("(pointer: coarse)") {
            Device::Touch
        } else {
            Device::Keyboard
        });
        for (name, handler) in HANDLERS {
            listen(
                &window(),
                name,
                Box::new(move |event| handler(dispatcher, event)),
            )
            .forget();
        }
        dispatcher
    }

    /// Called on each frame, before the screen's update.
    pub fn before_frame(&self) {
        self.poll_gamepads();
        if !self.is_steering() {
            self.input.forget_taps();
        }
    }

    fn is_steering(&self) -> bool {
        self.router
            .screen()
            .is_some_and(|screen| screen.is_steering())
            && !ui::is_dialog_open()
    }

    fn command(&self, command: Command) -> bool {
        if ui::is_dialog_open() {
            if command == Command::Back {
                ui::close_dialog();
            }
            return command == Command::Back;
        }
        if self
            .router
            .screen()
            .is_some_and(|screen| screen.command(command))
        {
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

    fn move_focus(&self, direction: Direction) {
        focus::step(direction);
        self.audio.cue(Cue::Move);
    }

    fn poll_gamepads(&self) {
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
