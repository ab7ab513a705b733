//! A view that follows a plain value.

use std::cell::RefCell;
use std::rc::Rc;

use super::element::El;
use super::slot::Slot;

/// A [`Slot`] that is redrawn only when the value that it shows has changed. Clones share it.
pub struct Live<T> {
    slot: Slot,
    shown: Rc<RefCell<Option<T>>>,
}

impl<T> Default for Live<T> {
    fn default() -> Self {
        Self {
            slot: Slot::default(),
            shown: Rc::default(),
        }
    }
}

impl<T> Clone for Live<T> {
    fn clone(&self) -> Self {
        Self {
            slot: self.slot.clone(),
            shown: self.shown.clone(),
        }
    }
}

impl<T: PartialEq> Live<T> {
    /// The element to put in a view. It is emptied when that view leaves the page, and the next
    /// [`show`](Self::show) then draws again.
    pub fn el(&self) -> El {
        self.slot.el()
    }

    /// Draws `value`, unless an equal one is showing.
    pub fn show(&self, value: T, draw: impl FnOnce(&T) -> El) {
        if self.slot.is_empty() || self.shown.borrow().as_ref() != Some(&value) {
            let content = draw(&value);
            self.shown.replace(Some(value));
            self.slot.set(content);
        }
    }

    /// The same, and draws nothing for none.
    pub fn show_some(&self, value: Option<T>, draw: impl FnOnce(&T) -> El) {
        match value {
            Some(value) => self.show(value, draw),
            None => self.clear(),
        }
    }

    pub fn clear(&self) {
        self.slot.clear();
    }
}
