//! A close finish in slow motion, before the results.

use super::actions::RoomAction;
use super::scene;
use super::services::RoomServices;
use super::view::PhaseView;
use crate::play::Presenter;
use crate::room::RoomClient;
use crate::ui::{self, El, Live, el};

pub struct PhotoFinishView {
    services: RoomServices,
    /// The winner's name and margin.
    outcome: Live<(String, u32)>,
}

impl PhotoFinishView {
    pub fn new(services: RoomServices) -> Self {
        services.presenter.display.cut();
        Self {
            services,
            outcome: Live::default(),
        }
    }
}

impl PhaseView for PhotoFinishView {
    fn el(&self) -> El {
        let banner = el("div", "banner")
            .attr("role", "status")
            .child(ui::heading("Photo finish"));
        let skip = self
            .services
            .actions
            .button("Skip", RoomAction::SkipPhotoFinish);
        el("div", "photo-finish")
            .child(banner.child(self.outcome.el()))
            .child(skip.class("small quiet"))
    }

    fn refresh(&mut self, room: &RoomClient) {
        let outcome = room.photo_finish.and_then(|replay| {
            let winner = room.session.view.member(replay.placements[0].seat)?;
            Some((winner.label().into(), replay.margin_ms()?))
        });
        self.outcome
            .show_some(outcome, |(winner, margin_ms)| match margin_ms {
                0 => el("p", "margin").text("A dead heat!"),
                _ => el("p", "margin")
                    .child(ui::name(winner))
                    .text(&format!(" by {} s", ui::time(*margin_ms))),
            });
    }

    fn draw(&self, presenter: Presenter, room: &RoomClient, now_ms: f64) {
        scene::draw_photo_finish(presenter.display, room, now_ms);
    }
}
