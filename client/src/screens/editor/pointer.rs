//! Turns mouse, pen and touch events into operations.

use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, MouseEvent, PointerEvent, WheelEvent};

use super::action::{ActionSender, EditorAction};
use crate::editor::{Operation, PointerButton};
use crate::ui::El;

const MIDDLE_BUTTON: i16 = 1;
const RIGHT_BUTTON: i16 = 2;
/// Firefox can report the wheel in lines.
const LINE_CSS: f64 = 32.0;

type Translate = fn(&Event) -> Operation;

const EVENTS: [(&str, Translate); 5] = [
    ("pointerdown", down),
    ("pointermove", moved),
    ("pointerup", up),
    ("pointercancel", up),
    ("wheel", wheel),
];

pub fn listen(mut canvas: El, actions: &ActionSender) -> El {
    for (name, translate) in EVENTS {
        let actions = actions.clone();
        canvas = canvas.on(name, move |event| {
            actions.send(EditorAction::Apply(translate(event)))
        });
    }
    let node: HtmlElement = canvas.node();
    canvas
        .on("pointerdown", move |event| {
            _ = node.set_pointer_capture(id(event))
        })
        .on("wheel", Event::prevent_default)
        .on("contextmenu", Event::prevent_default)
}

fn id(event: &Event) -> i32 {
    event.unchecked_ref::<PointerEvent>().pointer_id()
}

fn position(event: &Event) -> (f64, f64) {
    let event: &MouseEvent = event.unchecked_ref();
    (event.offset_x().into(), event.offset_y().into())
}

fn down(event: &Event) -> Operation {
    let pointer: &PointerEvent = event.unchecked_ref();
    let button = match pointer.button() {
        _ if !pointer.is_primary() => PointerButton::SecondFinger,
        _ if pointer.alt_key() => PointerButton::Pick,
        MIDDLE_BUTTON => PointerButton::Pan,
        RIGHT_BUTTON => PointerButton::Erase,
        _ => PointerButton::Main,
    };
    let (id, at) = (id(event), position(event));
    Operation::PointerDown { id, at, button }
}

fn moved(event: &Event) -> Operation {
    let (id, to) = (id(event), position(event));
    Operation::PointerMove { id, to }
}

fn up(event: &Event) -> Operation {
    Operation::PointerUp { id: id(event) }
}

fn wheel(event: &Event) -> Operation {
    let wheel: &WheelEvent = event.unchecked_ref();
    let unit_css = match wheel.delta_mode() {
        WheelEvent::DOM_DELTA_PIXEL => 1.0,
        _ => LINE_CSS,
    };
    Operation::Wheel {
        at: position(event),
        by: (wheel.delta_x() * unit_css, wheel.delta_y() * unit_css),
        // A touchpad's pinch arrives as this too.
        zooms: wheel.ctrl_key(),
    }
}
