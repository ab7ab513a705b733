//! How far the publishing of a level has got.

use super::review::Review;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum PublishState {
    #[default]
    Idle,
    /// The author pressed the button on a level with no name.
    NeedsName,
    /// Medals follow from the route that is sent, so a level waits for the checker's best.
    WaitingForChecker {
        /// How many traps the author had been warned of on pressing the button.
        known_traps: usize,
    },
    Sending,
    Failed(String),
}

impl PublishState {
    /// The author has pressed the button.
    pub fn request(&mut self, review: &Review) {
        if *self != Self::Sending {
            let known_traps = review.traps().count();
            *self = Self::WaitingForChecker { known_traps };
        }
    }

    /// Returns whether to send the level now. A trap that the author has not seen calls it off.
    pub fn poll(&mut self, review: &Review) -> bool {
        let Self::WaitingForChecker { known_traps } = *self else {
            return false;
        };
        if review.traps().count() > known_traps {
            *self = Self::Idle;
        } else if review.is_done() {
            *self = Self::Sending;
        }
        *self == Self::Sending
    }

    /// The dialog has closed. Returns whether that called off a level that was not yet sent.
    pub fn cancel(&mut self) -> bool {
        let was_waiting = matches!(self, Self::WaitingForChecker { .. });
        if was_waiting {
            *self = Self::Idle;
        }
        was_waiting
    }
}
