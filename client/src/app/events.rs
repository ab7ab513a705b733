//! Sends window events, commands and gamepad buttons to whoever should get them.

use flagrush_shared::keys::Keys;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, PointerEvent};

use super::{App, Command, Player, Settings};
use crate::audio::Cue;
use crate::input::{Device, Press};
use crate::platform::{document, listen, window};
use crate::ui;
use crate::ui::focus::{self, Direction};

type Handler = fn(&'static App, &Event);

const HANDLERS: [(&str, Handler); 13] = [
    ("keydown", App::key_down),
    ("keyup", App::key_up),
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

impl App {
    pub(super) fn listen_to_page(&'static self) {
        for (name, handler) in HANDLERS {
            listen(&window(), name, Box::new(move |event| handler(self, event))).forget();
        }
    }

    pub(super) fn is_steering(&self) -> bool {
        self.screen().is_some_and(|screen| screen.is_steering()) && !ui::is_dialog_open()
    }

    pub(super) fn command(&self, command: Command) -> bool {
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

    pub(super) fn move_focus(&self, direction: Direction) {
        focus::step(direction);
        self.audio.cue(Cue::Move);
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
