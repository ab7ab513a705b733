//! What the gallery and a level's page share.

use crate::navigation::Router;
use crate::platform::http::RequestError;
use crate::records::Records;
use crate::services::{Api, Levels};

#[derive(Clone, Copy)]
pub struct LevelServices {
    pub api: &'static Api,
    pub levels: &'static Levels,
    pub records: &'static Records,
    pub router: &'static Router,
}

pub fn error_text<'a>(api: &Api, error: &'a RequestError) -> &'a str {
    match error {
        RequestError::Refused { status: 404, .. } => {
            "There is no such level here. It may have been removed."
        }
        _ => api.status().unavailable_reason().unwrap_or(error.message()),
    }
}
