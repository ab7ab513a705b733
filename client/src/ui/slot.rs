//! The parts of a view that change after it is built.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use discard::Discard;
use dominator::DomHandle;
use web_sys::{HtmlElement, Text};

use super::{El, el, focus};
use crate::platform::document;

/// A place whose content can be replaced. It adds no box to the layout, and clones share it.
#[derive(Clone)]
pub struct Slot(Rc<Place>);

struct Place {
    node: HtmlElement,
    content: Cell<Option<DomHandle>>,
}

impl Default for Slot {
    fn default() -> Self {
        Self(Rc::new(Place {
            node: el("div", "slot").node(),
            content: Cell::new(None),
        }))
    }
}

impl Slot {
    /// The slot, to put in a view. It is emptied when that view leaves the page, so its content
    /// may hold the screen that holds the slot.
    pub fn el(&self) -> El {
        let slot = self.clone();
        El::wrap(&self.0.node).on_removed(Box::new(move || slot.clear()))
    }

    /// Replaces the content. The focus stays on the control of the same name, if there is one,
    /// and otherwise goes to the one marked [`El::focused`].
    pub fn set(&self, content: El) {
        let focused = focus::name_within(&self.0.node);
        self.clear();
        self.0.content.set(Some(dominator::append_dom(
            &self.0.node,
            content.into_dom(),
        )));
        focus::restore(&self.0.node, focused);
    }

    pub fn clear(&self) {
        if let Some(content) = self.0.content.take() {
            content.discard();
        }
    }
}

/// Text that can be set on every frame, and touches the page only when it differs.
pub struct Label {
    node: HtmlElement,
    text: Text,
    shown: RefCell<String>,
}

impl Label {
    pub fn new(classes: &str) -> Self {
        let (node, text) = (el("span", classes).node(), document().create_text_node(""));
        let _ = node.append_child(&text);
        Self {
            node,
            text,
            shown: RefCell::default(),
        }
    }

    pub fn el(&self) -> El {
        El::wrap(&self.node)
    }

    pub fn set(&self, text: &str) {
        if *self.shown.borrow() != text {
            self.text.set_data(text);
            text.clone_into(&mut self.shown.borrow_mut());
        }
    }
}
