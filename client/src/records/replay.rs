//! A run that the server keeps, fetched to be watched or raced.

use std::sync::Arc;

use flagrush_shared::course::Course;
use flagrush_shared::level::Level;
use flagrush_shared::protocol::api::StoredRun;
use flagrush_shared::run::Recording;

use crate::platform::http::{RequestError, escape};
use crate::services::{Api, Reply};

/// A stored run, with its course as that was when it was played.
pub struct Replay {
    pub stored: StoredRun,
    pub course: Course,
    pub recording: Recording,
}

pub fn fetch_replay(api: &'static Api, run: &str, reply: Reply<Replay>) {
    let read = |stored| {
        Replay::of(stored)
            .ok_or_else(|| RequestError::invalid("this version of the game cannot play that run"))
    };
    let path = format!("api/runs/{}", escape(run));
    api.get(&path, Box::new(move |stored| reply(stored.and_then(read))));
}

impl Replay {
    fn of(stored: StoredRun) -> Option<Replay> {
        let recording = Recording::parse(&stored.keys).ok()?;
        let mut levels = Vec::new();
        for text in &stored.texts {
            levels.push(Arc::new(Level::parse(text).ok()?));
        }
        let course = recording.spec.course_from(levels).ok()?;
        Some(Replay {
            stored,
            course,
            recording,
        })
    }
}
