//! The settings that the pause menus have too.

use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::HtmlInputElement;

use crate::audio::{Audio, Cue};
use crate::platform::device;
use crate::services::{Preferences, Settings};
use crate::ui::{self, El, el};

const VOLUME_STEP_PERCENT: u8 = 10;

/// Keeps a field's input showing its setting, which M or another tab may change. It is updated in
/// place, since replacing a slider would end a drag.
fn follow(preferences: &Preferences, field: El, show: Box<dyn Fn(&HtmlInputElement)>) -> El {
    let input = field.node().query_selector("input").ok().flatten();
    let input: HtmlInputElement = input.unwrap_throw().unchecked_into();
    show(&input);
    field.keep(preferences.changes.subscribe(move || show(&input)))
}

/// A switch for one setting.
pub fn setting_switch(
    preferences: &'static Preferences,
    label: &str,
    get: fn(&Preferences) -> bool,
    set: fn(&mut Settings, bool),
) -> El {
    let change = move |on| preferences.change(&|settings| set(settings, on));
    let show = move |input: &HtmlInputElement| input.set_checked(get(preferences));
    follow(
        preferences,
        ui::toggle(label, false, change),
        Box::new(show),
    )
}

pub fn sound_controls(preferences: &'static Preferences, audio: &'static Audio) -> El {
    let volume = |label, get: fn(&Settings) -> u8, set: fn(&mut Settings, u8)| {
        let slider = ui::slider(label, 0, (100 / VOLUME_STEP_PERCENT).into(), move |steps| {
            preferences.change(&|settings| set(settings, steps as u8 * VOLUME_STEP_PERCENT));
            audio.cue(Cue::Select);
        });
        let show = move |input: &HtmlInputElement| {
            input.set_value_as_number((get(&preferences.get()) / VOLUME_STEP_PERCENT).into());
        };
        follow(preferences, slider, Box::new(show))
    };
    el("div", "sound").children(vec![
        volume(
            "Music",
            |settings| settings.music_percent,
            |settings, percent| settings.music_percent = percent,
        ),
        volume(
            "Effects",
            |settings| settings.effects_percent,
            |settings, percent| settings.effects_percent = percent,
        ),
        setting_switch(
            preferences,
            "Mute",
            |preferences| preferences.get().muted,
            |settings, on| settings.muted = on,
        ),
    ])
}

pub fn full_screen_button() -> Option<El> {
    device::has_full_screen().then(|| ui::button("Full screen", device::toggle_full_screen))
}
