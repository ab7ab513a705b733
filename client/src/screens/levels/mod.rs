//! `#levels` lists the levels published on this server, and `#level/ID` shows one.

mod gallery;
mod showcase;

use std::rc::Rc;

use flagrush_shared::protocol::api::PublishedLevel;

use super::scores::rows;
use crate::app::{App, Screen};
use crate::platform::http::Failure;
use crate::ui::{self, El};

pub fn open(app: &'static App, head: &str, rest: &str) -> Rc<dyn Screen> {
    match head {
        "level" if !rest.is_empty() => showcase::open(app, rest),
        _ => gallery::open(app, rest.parse().unwrap_or(1)),
    }
}

fn byline(level: &PublishedLevel) -> El {
    ui::note("by ").child(rows::label(&level.author, &level.tag))
}

fn trouble(app: &App, failure: &Failure) -> El {
    let message = match failure {
        Failure::Refused { status: 404, .. } => {
            "There is no such level here. It may have been removed."
        }
        _ => app.link().excuse().unwrap_or(failure.message()),
    };
    ui::text(message).attr("role", "status")
}
