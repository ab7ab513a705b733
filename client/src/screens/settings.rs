//! Sound, display, keys, and playing offline.

use std::cell::Cell;
use std::rc::Rc;

use web_sys::KeyboardEvent;

use crate::app::{App, Link, Playtest, Screen};
use crate::audio::Cue;
use crate::input::{ACTIONS, Bindings};
use crate::platform::{device, property, window};
use crate::play;
use crate::ui::{self, El, Slot, el};

const VOLUME_STEP_PERCENT: u8 = 10;

struct Settings {
    app: &'static App,
    keys: Slot,
    offline: Slot,
    /// The action that waits for its new key.
    rebinding: Cell<Option<usize>>,
}

pub fn open(app: &'static App, _head: &str, _rest: &str) -> Rc<dyn Screen> {
    Rc::new(Settings {
        app,
        keys: Slot::default(),
        offline: Slot::default(),
        rebinding: Cell::new(None),
    })
}

/// The volume controls, which the pause menu has too.
pub fn sound(app: &'static App) -> El {
    let settings = app.settings();
    let volume = |label, percent: u8, set: fn(&mut crate::app::Settings, u8)| {
        ui::slider(
            label,
            (percent / VOLUME_STEP_PERCENT).into(),
            (100 / VOLUME_STEP_PERCENT).into(),
            move |steps| {
                app.change_settings(&|settings| set(settings, steps as u8 * VOLUME_STEP_PERCENT));
                app.audio.cue(Cue::Select);
            },
        )
    };
    el("div", "sound")
        .child(volume(
            "Music",
            settings.music_percent,
            |settings, percent| settings.music_percent = percent,
        ))
        .child(volume(
            "Effects",
            settings.effects_percent,
            |settings, percent| settings.effects_percent = percent,
        ))
        .child(ui::toggle("Mute", settings.muted, move |on| {
            app.change_settings(&|settings| settings.muted = on)
        }))
}

pub fn full_screen_button() -> Option<El> {
    device::has_full_screen().then(|| ui::button("Full screen", device::toggle_full_screen))
}

impl Screen for Settings {
    fn view(self: Rc<Self>) -> El {
        let app = self.app;
        let motion = ui::toggle("Reduce motion", app.reduces_motion(), move |on| {
            app.change_settings(&|settings| settings.reduced_motion = Some(on));
        });
        let display = ui::stack(vec![ui::heading("Sound and display"), sound(app), motion])
            .maybe(full_screen_button());
        let columns = vec![ui::stack(vec![display, self.offline.el()]), self.keys.el()];
        self.clone().server_changed();
        self.render_keys();
        ui::page(
            "Settings",
            "",
            vec![el("div", "settings").children(columns)],
        )
        .class("wide")
    }

    fn playtest(&self) -> Playtest {
        Playtest::menu("settings")
    }

    fn key(self: Rc<Self>, event: &KeyboardEvent) -> bool {
        let Some(action) = self.rebinding.take() else {
            return false;
        };
        // Esc and Tab must keep working the menus, and the rest are the browser's.
        let is_modifier = event.ctrl_key() || event.alt_key() || event.meta_key();
        if !is_modifier && !["Escape", "Tab"].contains(&event.code().as_str()) {
            self.app
                .change_settings(&|settings| settings.bindings.bind(action, &event.code()));
        }
        self.render_keys();
        true
    }

    fn server_changed(self: Rc<Self>) {
        self.offline.set(offline(self.app));
    }
}

impl Settings {
    fn render_keys(self: Rc<Self>) {
        let mut keys = ui::stack(vec![ui::heading("Keys")]);
        for (index, action) in ACTIONS.iter().enumerate() {
            let screen = self.clone();
            let change = ui::button("", move || {
                screen.rebinding.set(Some(index));
                screen.clone().render_keys();
            });
            let change = change
                .class("small")
                .label(&format!("Change the key for {}", action.label));
            let change = match self.rebinding.get() == Some(index) {
                true => change.class("teal").text("Press a key"),
                false => change.child(play::caps(&self.app.settings().bindings.caps(index))),
            };
            keys = keys.child(
                el("div", "field")
                    .child(el("span", "").text(action.label))
                    .child(change),
            );
        }
        let screen = self.clone();
        let reset = ui::button("Reset keys", move || {
            screen
                .app
                .change_settings(&|settings| settings.bindings = Bindings::default());
            screen.clone().render_keys();
        });
        let shortcuts = "P or Esc pauses, R retries, M mutes. On a gamepad A jumps, X attacks, Y retries and Start pauses.";
        self.keys.set(keys.child(reset).child(ui::note(shortcuts)));
    }
}

/// How to keep the game on this device.
pub fn offline(app: &'static App) -> El {
    let has_worker = property(&window().navigator(), "serviceWorker").is_object();
    let is_file = device::root().get_attribute("data-exported").as_deref() == Some("file");
    let state = match (is_file, has_worker) {
        (true, _) => "This file is the whole solo game. Keep it anywhere.",
        (_, true) => "After one visit the game loads and plays without the server.",
        (_, false) => {
            "At this address the browser cannot keep the game. Download it as one file instead."
        }
    };
    let install = app.install_offer.borrow().is_some().then(|| {
        ui::button("Install as an app", move || {
            device::call(&app.install_offer.take().unwrap_or_default(), "prompt")
        })
    });
    let on_iphone = "To install it, tap Share and then Add to Home Screen. That also stops Safari from clearing your progress.";
    let download = match app.link() {
        _ if is_file => None,
        Link::Offline => Some(ui::note("The download will be back when the server is.")),
        _ => Some(
            el("a", "button")
                .attr("href", "flagrush.html")
                .flag("download", true)
                .text("Download for offline play"),
        ),
    };
    let section = ui::stack(vec![ui::heading("Offline"), ui::note(state)]);
    section
        .maybe(device::is_ios_browser_tab().then(|| ui::text(on_iphone)))
        .maybe(install)
        .maybe(download)
}
