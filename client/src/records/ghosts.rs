//! Finding a ghost to race: the player's best, or any run that the server keeps.

use flagrush_shared::course::Course;

use super::bests::{RANDOM_ENDLESS, course_key};
use super::replay::{Replay, fetch_replay};
use super::service::Records;
use crate::platform::http::{NOT_FOUND, RequestError};
use crate::play::Ghost;
use crate::services::Reply;

const OTHER_COURSE: &str =
    "that run was played on another course, or on another version of this one";

impl Records {
    /// Finds a ghost on `course`: the stored run with that id, or else, at once, the player's best.
    ///
    /// The server deletes a run once its player has beaten it. So the last ghost is remembered for
    /// "Run again", and the player's best stands in for a run of their own and for one that is gone.
    pub fn ghost(&'static self, course: &Course, run: Option<&str>, reply: Reply<Option<Ghost>>) {
        let course = course_key(course);
        let Some(run) = run else {
            return reply(Ok(self.best_as_ghost(&course)));
        };
        let id = format!("{course}/{run}");
        let remembered = self.last_ghost.borrow().clone();
        if let Some((_, ghost)) = remembered.filter(|(last_id, _)| *last_id == id) {
            return reply(Ok(ghost.or_else(|| self.best_as_ghost(&course))));
        }
        let to_ghost =
            move |replay: Result<Replay, RequestError>| match (replay, self.best_as_ghost(&course))
            {
                (Ok(replay), _) if course_key(&replay.course) != course => {
                    Err(RequestError::invalid(OTHER_COURSE))
                }
                (Ok(replay), own) => {
                    let ghost = Ghost {
                        name: replay.stored.name,
                        tape: replay.recording.tape,
                    };
                    let is_own = own.is_some_and(|own| own.tape == ghost.tape);
                    self.last_ghost
                        .replace(Some((id, (!is_own).then(|| ghost.clone()))));
                    Ok(Some(ghost))
                }
                (
                    Err(RequestError::Refused {
                        status: NOT_FOUND, ..
                    }),
                    Some(own),
                ) => Ok(Some(own)),
                (Err(error), _) => Err(error),
            };
        fetch_replay(
            self.api,
            run,
            Box::new(move |replay| reply(to_ghost(replay))),
        );
    }

    pub(super) fn best_as_ghost(&self, course: &str) -> Option<Ghost> {
        // The best on the random courses was played on another of them.
        let tape = self
            .storage
            .ghost(course)
            .filter(|_| course != RANDOM_ENDLESS)?;
        Some(Ghost {
            name: "Your best".into(),
            tape,
        })
    }
}
