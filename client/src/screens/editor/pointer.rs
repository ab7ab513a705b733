//! Editing by mouse, pen and touch.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::Studio;
use super::actions::Action;
use crate::audio::Cue;
use crate::editor::{Brush, Editor, Spot, Tool};
use crate::ui::El;

const MIDDLE_BUTTON: i16 = 1;
const RIGHT_BUTTON: i16 = 2;
/// Firefox can report the wheel in lines.
const LINE_CSS: f64 = 32.0;
/// The share of its push into the edge that a drag scrolls by on each frame.
const EDGE_SCROLL: f64 = 0.4;

/// A pointer that is down on the level.
pub struct Contact {
    id: i32,
    at_css: (f64, f64),
    /// Only a drag scrolls at the edges, so that a press there paints one tile.
    first_spot: Option<Spot>,
}

type Handler = fn(&Rc<Studio>, &Event);

const HANDLERS: [(&str, Handler); 7] = [
    ("pointerdown", |studio, event| {
        studio.pointer_down(event.unchecked_ref())
    }),
    ("pointermove", |studio, event| {
        studio.pointer_moved(event.unchecked_ref())
    }),
    ("pointerup", Studio::pointer_up),
    ("pointercancel", Studio::pointer_up),
    ("wheel", Studio::wheel),
    ("contextmenu", |_, event| event.prevent_default()),
    ("keyup", |studio, event| {
        studio.release(event.unchecked_ref::<KeyboardEvent>())
    }),
];

fn position(event: &MouseEvent) -> (f64, f64) {
    (event.offset_x().into(), event.offset_y().into())
}

fn distance(from: (f64, f64), to: (f64, f64)) -> f64 {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    (across * across + down * down).sqrt().max(1.0)
}

impl Studio {
    pub(super) fn listening_canvas(self: &Rc<Self>) -> El {
        let mut canvas = El::wrap(&self.canvas);
        for (name, handler) in HANDLERS {
            let studio = self.clone();
            canvas = canvas.on(name, move |event| handler(&studio, event));
        }
        canvas
    }

    /// Uses the tool at the cursor. Erasing keeps a rectangle's shape.
    pub(super) fn begin_stroke(self: &Rc<Self>, is_erasing: bool) {
        let (tool, brush) = match self.tool.get() {
            Tool::Rectangle if is_erasing => (Tool::Rectangle, Brush::ERASER),
            _ if is_erasing => (Tool::Erase, Brush::ERASER),
            Tool::Pan => return,
            tool => (tool, self.brush.get()),
        };
        self.app.audio.cue(if is_erasing || tool == Tool::Erase {
            Cue::Erase
        } else {
            Cue::Paint
        });
        self.edit(&|editor| editor.begin_stroke(tool, brush, self.cursor.get()));
    }

    pub(super) fn move_cursor(self: &Rc<Self>, to: Spot) {
        self.cursor.set(to);
        self.edit(&|editor| editor.drag_stroke(to));
    }

    fn pointer_down(self: &Rc<Self>, event: &PointerEvent) {
        let _ = self.canvas.set_pointer_capture(event.pointer_id());
        let at_css = position(event);
        let spot = self.viewport.get().spot_at(at_css);
        let mut contacts = self.contacts.borrow_mut();
        // The first finger down means that no other is, whatever releases were missed.
        contacts.retain(|_| !event.is_primary());
        contacts.push(Contact {
            id: event.pointer_id(),
            at_css,
            first_spot: Some(spot),
        });
        drop(contacts);
        self.cursor.set(spot);
        if !event.is_primary() {
            self.edit(&Editor::cancel_stroke);
        } else if event.alt_key() {
            self.act(Action::Pick);
        } else if event.button() != MIDDLE_BUTTON {
            self.begin_stroke(event.button() == RIGHT_BUTTON);
        }
    }

    fn pointer_moved(self: &Rc<Self>, event: &PointerEvent) {
        let to = position(event);
        let spot = self.viewport.get().spot_at(to);
        let mut contacts = self.contacts.borrow_mut();
        let other = contacts
            .iter()
            .find(|contact| contact.id != event.pointer_id())
            .map(|contact| contact.at_css);
        let from = contacts
            .iter_mut()
            .find(|contact| contact.id == event.pointer_id())
            .map(|contact| {
                contact.first_spot.take_if(|first| *first != spot);
                std::mem::replace(&mut contact.at_css, to)
            });
        drop(contacts);
        let is_stroking = self.editor.borrow().is_stroking();
        match (from, other) {
            (Some(from), Some(other)) => self.look(&|viewport| {
                // The point between two fingers moves half as far as either.
                viewport.pan(((from.0 - to.0) / 2.0, (from.1 - to.1) / 2.0));
                let between = ((to.0 + other.0) / 2.0, (to.1 + other.1) / 2.0);
                viewport.magnify(distance(to, other) / distance(from, other), between);
            }),
            (Some(from), None) if !is_stroking => {
                self.look(&|viewport| viewport.pan((from.0 - to.0, from.1 - to.1)))
            }
            // A nudge of the mouse must not drag a stroke that the keyboard is making.
            (None, _) if is_stroking => {}
            _ => self.move_cursor(spot),
        }
    }

    fn pointer_up(self: &Rc<Self>, event: &Event) {
        let id = event.unchecked_ref::<PointerEvent>().pointer_id();
        self.contacts
            .borrow_mut()
            .retain(|contact| contact.id != id);
        self.edit(&Editor::end_stroke);
    }

    fn wheel(self: &Rc<Self>, event: &Event) {
        event.prevent_default();
        let event: &WheelEvent = event.unchecked_ref();
        let unit_css = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL {
            1.0
        } else {
            LINE_CSS
        };
        let (across, down) = (event.delta_x() * unit_css, event.delta_y() * unit_css);
        self.look(&|viewport| {
            if event.ctrl_key() {
                // A touchpad's pinch arrives as this too.
                let factor = 1.0 + down.abs().min(25.0) / 100.0;
                viewport.magnify(
                    if down < 0.0 { factor } else { 1.0 / factor },
                    position(event),
                );
            } else if viewport.is_magnified() {
                viewport.pan((across, down));
            } else {
                viewport.pan((across + down, 0.0));
            }
        });
        self.move_cursor(self.viewport.get().spot_at(position(event)));
    }

    pub(super) fn scroll_at_edges(self: &Rc<Self>) {
        let dragged = self
            .contacts
            .borrow()
            .first()
            .filter(|contact| contact.first_spot.is_none())
            .map(|contact| contact.at_css);
        if let Some(at_css) = dragged.filter(|_| self.editor.borrow().is_stroking()) {
            self.look(&|viewport| {
                viewport.pan((viewport.edge_push_css(at_css.0) * EDGE_SCROLL, 0.0))
            });
            self.move_cursor(self.viewport.get().spot_at(at_css));
        }
    }
}
