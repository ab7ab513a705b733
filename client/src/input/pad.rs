//! The on-screen pad. Style sheets show it only to players who use touch.

use flagrush_shared::keys::Keys;
use wasm_bindgen::JsCast;
use web_sys::{Event, PointerEvent};

use super::{Input, Source};
use crate::platform::document;
use crate::ui::{El, el};

const BUTTONS: [(&str, Keys); 5] = [
    ("left", Keys::LEFT),
    ("right", Keys::RIGHT),
    ("jump", Keys::JUMP),
    ("down", Keys::DOWN),
    ("attack", Keys::ATTACK),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pad {
    /// Left, right and jump.
    Basic,
    /// Also down and attack.
    Full,
    /// A tap or click anywhere jumps.
    Anywhere,
}

impl Input {
    /// The pad, to put in a screen's view before anything that lies over it.
    pub fn pad(&'static self, layout: Pad) -> El {
        let mut pad = el("div", "").attr("aria-hidden", "true");
        if layout == Pad::Anywhere {
            pad = pad.class("tap-anywhere").attr("data-key", "jump");
        } else {
            let count = if layout == Pad::Full {
                BUTTONS.len()
            } else {
                3
            };
            let buttons = BUTTONS[..count]
                .iter()
                .map(|(name, _)| el("div", "").attr("data-key", name));
            pad = pad.class("pad").children(buttons.collect());
        }
        for event in ["pointerdown", "pointermove"] {
            pad = pad.on(event, |event| self.follow_pointer(event));
        }
        // Safari zooms on a double tap, and magnifies on a long one, whatever `touch-action` says.
        pad.on("touchstart", Event::prevent_default)
            .on("contextmenu", Event::prevent_default)
    }

    /// Goes by what is under the finger now, so that a thumb can slide between buttons.
    fn follow_pointer(&self, event: &Event) {
        let event: &PointerEvent = event.unchecked_ref();
        let under = document().element_from_point(event.client_x() as f32, event.client_y() as f32);
        let name = under
            .and_then(|element| element.get_attribute("data-key"))
            .filter(|_| event.buttons() != 0);
        let button = BUTTONS
            .iter()
            .find(|button| name.as_deref() == Some(button.0));
        self.hold_pointer(event, button.map_or(Keys::NONE, |button| button.1));
    }

    pub fn hold_pointer(&self, event: &PointerEvent, keys: Keys) {
        self.hold(Source::Pointer(event.pointer_id()), keys);
        self.light_pad();
    }

    pub(super) fn light_pad(&self) {
        let held = self.controls.borrow().held();
        for (name, keys) in BUTTONS {
            if let Ok(Some(button)) = document().query_selector(&format!(".pad [data-key={name}]"))
            {
                let _ = button
                    .class_list()
                    .toggle_with_force("held", held.has(keys));
            }
        }
    }
}
