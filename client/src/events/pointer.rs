//! Fingers and the mouse, wherever on the page they are.

use std::cell::Cell;

use flagrush_shared::keys::Keys;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, PointerEvent, TouchEvent};

use super::menus::Menus;
use crate::audio::Cue;
use crate::input::{Input, InputDevice, InputSource};
use crate::platform::{device, document};

pub struct PointerHandler {
    input: &'static Input,
    menus: &'static Menus,
    /// Whether the pad has been used since the guard was last down.
    has_steered: Cell<bool>,
    /// Whether the pad has been touched since the screen was last clear of fingers.
    is_pad_in_gesture: Cell<bool>,
    is_ignoring_taps: Cell<bool>,
}

fn target_within(event: &Event, selector: &str) -> Option<Element> {
    let target: Element = event.target()?.dyn_into().ok()?;
    target.closest(selector).ok()?
}

impl PointerHandler {
    pub fn new(input: &'static Input, menus: &'static Menus) -> Self {
        Self {
            input,
            menus,
            has_steered: Cell::new(false),
            is_pad_in_gesture: Cell::new(false),
            is_ignoring_taps: Cell::new(false),
        }
    }

    pub fn down(&self, event: &PointerEvent) {
        self.input.set_device(match event.pointer_type().as_str() {
            "mouse" => InputDevice::Keyboard,
            _ => InputDevice::Touch,
        });
        let is_on_pad = target_within(event, ".pad, .tap-anywhere").is_some();
        let was_in_gesture = self.is_pad_in_gesture.get() && !event.is_primary();
        self.is_pad_in_gesture.set(is_on_pad || was_in_gesture);
        self.has_steered.set(self.has_steered.get() || is_on_pad);
        if self.is_ignoring_taps.get() {
            self.menus.guard.borrow_mut().intercept();
            // A press on the bare page would take the focus from the menu's main button.
            event.prevent_default();
        }
    }

    pub fn up(&self, event: &PointerEvent) {
        self.input
            .hold(InputSource::Pointer(event.pointer_id()), Keys::NONE);
    }

    /// Browsers make no click of a tap while another finger is down, as a thumb on the pad is.
    pub fn touch_end(&self, event: &TouchEvent) {
        let button = target_within(event, "button, .button");
        let (Some(button), Some(touch)) = (button, event.changed_touches().get(0)) else {
            return;
        };
        let under = document().element_from_point(touch.client_x() as f32, touch.client_y() as f32);
        if self.is_pad_in_gesture.get() && button.contains(under.as_deref()) {
            event.prevent_default();
            button.unchecked_ref::<HtmlElement>().click();
        }
    }

    pub fn click(&self, event: &Event) {
        if let Some(button) = target_within(event, ".button") {
            self.menus.guard.borrow_mut().lower();
            let is_back = button.class_list().contains("back");
            let cue = if is_back { Cue::Back } else { Cue::Select };
            self.menus.audio.cue(cue);
        }
    }

    /// While the guard is up after a run that was played by pointer, style sheets let no tap
    /// through to the screen, and dim its buttons to say so.
    pub fn follow_guard(&self, is_steering: bool) {
        let has_steered = self.has_steered.get() && self.menus.guard.borrow().is_up();
        self.has_steered.set(has_steered);
        let is_ignoring = has_steered && !is_steering;
        if self.is_ignoring_taps.replace(is_ignoring) != is_ignoring {
            let _ = device::root().toggle_attribute_with_force("data-ignoring-taps", is_ignoring);
        }
    }
}
