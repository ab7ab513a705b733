//! What the gallery and a level's page share.

use flagrush_shared::protocol::api::PublishedLevel;

use crate::navigation::Router;
use crate::platform::http::RequestError;
use crate::records::Records;
use crate::services::{Api, Levels};
use crate::ui::{self, El};
use crate::widgets;

#[derive(Clone, Copy)]
pub struct LevelServices {
    pub api: &'static Api,
    pub levels: &'static Levels,
    pub records: &'static Records,
    pub router: &'static Router,
}

pub fn byline(level: &PublishedLevel) -> El {
    ui::note("by ").child(widgets::player_label(&level.author, &level.tag))
}

pub fn error_line(api: &Api, error: &RequestError) -> El {
    let message = match error {
        RequestError::Refused { status: 404, .. } => {
            "There is no such level here. It may have been removed."
        }
        _ => api.status().unavailable_reason().unwrap_or(error.message()),
    };
    ui::text(message).attr("role", "status")
}
