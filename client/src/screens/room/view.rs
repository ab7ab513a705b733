//! What the view of one phase of a room is.

use super::scene;
use crate::play::Presenter;
use crate::records::Receipt;
use crate::room::RoomClient;
use crate::ui::El;

/// It is built on entering its phase. Each of its parts compares a plain value with the one that it
/// last drew, so that a message from the room never disturbs a field or a select.
pub trait PhaseView {
    /// Called once.
    fn el(&self) -> El;

    /// Called when the room has changed, and a few times a second.
    fn refresh(&mut self, room: &RoomClient);

    /// Called on every frame, to draw the canvas and whatever else changes that often.
    fn draw(&self, presenter: Presenter, room: &RoomClient, now_ms: f64) {
        scene::present(presenter, room, now_ms);
    }

    /// What became of the player's finish in this race.
    fn show_receipt(&self, _receipt: Option<&Receipt>) {}
}

/// A view that never changes.
pub struct StaticView<F>(pub F);

impl<F: Fn() -> El> PhaseView for StaticView<F> {
    fn el(&self) -> El {
        self.0()
    }

    fn refresh(&mut self, _room: &RoomClient) {}
}
