//! Change notification, for state that views follow.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use super::element::El;
use super::live::Live;

#[derive(Default)]
pub struct ChangeNotifier(RefCell<Vec<Weak<dyn Fn()>>>);

/// Unsubscribes when dropped. [`El::keep`] ties it to a view.
#[must_use]
pub struct Subscription(Rc<dyn Fn()>);

impl Subscription {
    /// Stays subscribed for the life of the page.
    pub fn forget(self) {
        std::mem::forget(self.0);
    }
}

impl ChangeNotifier {
    /// Calls `on_change` after each change, in order of subscription.
    pub fn subscribe(&self, on_change: impl Fn() + 'static) -> Subscription {
        self.add(Rc::new(on_change))
    }

    fn add(&self, on_change: Rc<dyn Fn()>) -> Subscription {
        let mut subscribers = self.0.borrow_mut();
        subscribers.retain(|subscriber| subscriber.strong_count() > 0);
        subscribers.push(Rc::downgrade(&on_change));
        Subscription(on_change)
    }

    pub fn notify(&self) {
        // A subscriber may subscribe or unsubscribe others.
        let subscribers = self.0.borrow().clone();
        for subscriber in subscribers.iter().filter_map(Weak::upgrade) {
            subscriber();
        }
    }

    /// A view of what `read` gives, redrawn whenever a change makes that differ.
    pub fn view<T: PartialEq + 'static>(
        &self,
        read: impl Fn() -> T + 'static,
        draw: impl Fn(&T) -> El + 'static,
    ) -> El {
        let live = Live::default();
        let view = live.el();
        let refresh = move || live.show(read(), &draw);
        refresh();
        view.keep(self.subscribe(refresh))
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_subscription_dropped_during_a_notification_is_not_called() {
        let (changes, calls) = (ChangeNotifier::default(), Rc::new(Cell::new(0)));
        let second = Rc::new(Cell::new(None));
        let (held, counted) = (second.clone(), calls.clone());
        let _first = changes.subscribe(move || {
            if counted.get() == 1 {
                held.take();
            }
        });
        let counted = calls.clone();
        second.set(Some(changes.subscribe(move || counted.update(|n| n + 1))));
        changes.notify();
        changes.notify();
        assert_eq!(calls.get(), 1);
    }
}
