//! The parts of a view that change after it is built.

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::{HtmlElement, Text};

use super::element::{El, el};
use super::focus;
use crate::platform::document;

/// A container whose content can be replaced. It adds no box to the layout, and clones share it.
#[derive(Clone)]
pub struct Slot(Rc<Container>);

struct Container {
    node: HtmlElement,
    content: RefCell<Option<El>>,
}

impl Default for Slot {
    fn default() -> Self {
        Self(Rc::new(Container {
            node: el("div", "slot").node(),
            content: RefCell::default(),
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
        let _ = self.0.node.append_child(&content.node());
        self.0.content.replace(Some(content));
        focus::restore(&self.0.node, focused);
    }

    pub fn clear(&self) {
        // Listeners go first: removing a focused field can raise events on it.
        if self.0.content.take().map(drop).is_some() {
            self.0.node.set_text_content(None);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.content.borrow().is_none()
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
