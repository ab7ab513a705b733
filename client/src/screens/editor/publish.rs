//! Sending a finished level to the server.

use std::rc::Rc;

use flagrush_shared::protocol::api::{NewLevel, PublishedLevel};

use super::Studio;
use crate::audio::Cue;
use crate::platform::http::Failure;
use crate::ui::{self, Label};

impl Studio {
    pub(super) fn offer_to_publish(self: &Rc<Self>) {
        let is_off = self
            .app
            .server_info()
            .as_ref()
            .is_some_and(|info| !info.publishing);
        let excuse = self
            .app
            .link()
            .excuse()
            .or(is_off.then_some("The host has turned publishing off on this server."));
        if let Some(excuse) = excuse {
            return ui::dialog(
                "Publish",
                vec![
                    ui::text(excuse),
                    ui::note("Your draft is saved, and Files can export it."),
                ],
            );
        }
        if self.review.borrow().route().is_none() {
            return self.show_findings();
        }
        let (studio, progress) = (self.clone(), Rc::new(Label::new("gold")));
        let progress_view = progress.el().attr("role", "status");
        let notice = ui::text("Anyone on this server can play it, and will see your name: ")
            .child(ui::name(&self.app.player().name));
        let content = vec![
            self.name_field(),
            notice,
            ui::note("It gets a link, a board and medals. You can remove it later."),
            ui::primary("Publish now", move || {
                studio.publishing.set(Some(progress.clone()))
            }),
            progress_view,
        ];
        ui::dialog("Publish", content);
    }

    /// Medals follow from the route that is sent, so a level waits for the checker's best.
    /// Closing the dialog meanwhile calls it off.
    pub(super) fn publish_when_checked(self: &Rc<Self>) {
        let Some(progress) = self.publishing.take().filter(|_| ui::is_dialog_open()) else {
            return;
        };
        if self.review.borrow().is_done() {
            self.publish(progress);
        } else {
            progress.set("Finding the fastest route, for the medals…");
            self.publishing.set(Some(progress));
        }
    }

    /// Sending twice does no harm: the server gives the same text the same id.
    fn publish(self: &Rc<Self>, progress: Rc<Label>) {
        let level = NewLevel {
            text: self.editor.borrow().draft().to_text(),
            keys: self
                .review
                .borrow()
                .route()
                .map(|route| route.keys.to_string()),
            name: None,
            name_if_new: Some(self.app.player().name),
        };
        progress.set("Publishing…");
        let (app, studio) = (self.app, Rc::downgrade(self));
        let reply = move |answer: Result<PublishedLevel, Failure>| match answer {
            Ok(published) => {
                if studio.upgrade().is_some() {
                    app.go(&format!("level/{}", published.id));
                }
                app.audio.cue(Cue::Medal);
                ui::toast("Published. Send the link to your friends!");
            }
            Err(failure) => {
                app.audio.cue(Cue::Error);
                progress.set(&format!("Not published: {}", failure.message()));
            }
        };
        app.send("POST", "api/levels", &level, Box::new(reply));
    }
}
