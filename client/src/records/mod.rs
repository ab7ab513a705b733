//! The player's runs: bests, medals, and those that wait to be sent.

use flagrush_shared::course::Course;
use flagrush_shared::keys::Tape;
use flagrush_shared::run::Run;

use crate::app::{App, Track};
use crate::platform::http::Failure;
use crate::play::Ghost;
use crate::ui::{El, el};

/// Called once, when the page has started.
pub fn start(_app: &'static App) {}

#[derive(Clone)]
pub struct Receipt {
    pub is_best: bool,
}

impl Receipt {
    pub fn el(&self, _app: &'static App) -> El {
        el("div", "slot")
    }
}

/// Keeps a solo run that has just ended, and posts it if it has a board.
pub fn submit(_app: &'static App, _id: &str, _run: &Run, _tape: &Tape) -> Receipt {
    Receipt { is_best: false }
}

/// Tells the player that their name is public.
pub fn notice(_app: &'static App) -> El {
    el("div", "slot")
}

/// Replies, at once or later, with the stored run `run_id`, or else the player's best.
pub fn ghost(
    _app: &'static App,
    _course: &Course,
    _run_id: Option<&str>,
    reply: Box<dyn FnOnce(Result<Option<Ghost>, Failure>)>,
) {
    reply(Ok(None));
}

/// The player's best time in a race, and otherwise score.
pub fn best(_app: &App, _course: &Course) -> Option<u32> {
    None
}

/// In columns, on an endless course.
pub fn best_distance(_app: &App, _course: &Course) -> Option<u32> {
    None
}

/// The icon of the best medal that the player has on a level.
pub fn medal_badge(_app: &App, _track: &Track) -> Option<El> {
    None
}

/// One short line that says which medal is next on a level, and at what time.
pub fn next_medal_line(_app: &App, _track: &Track) -> Option<El> {
    None
}
