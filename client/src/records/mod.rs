//! The player's own runs: their bests and ghosts, and their way to the server's boards.
//!
//! [`outbox`] and [`bests`] are plain state. The other modules tie them to storage, the server and
//! the page.

mod bests;
mod board;
mod courier;
mod ghosts;
mod identity;
mod medals;
mod outbox;
mod receipt;
mod shelf;
mod status;

pub use board::{Board, today};
pub use courier::{RETRY_MS, is_passing};
pub use ghosts::{Replay, adopt_best, best, best_distance, fetch_replay, ghost};
pub use identity::{asks_first, delete_player, notice, recover, rename, set_asks_first};
pub use medals::{medal, medal_badge, medal_icon, medal_shelf, next_medal_line};
pub use receipt::{Receipt, download, import, submit, submit_live};
pub use shelf::{latest_board, live, watch};
pub use status::{pending, unsaved, unsaved_count};

use web_sys::Event;

use crate::app::App;
use crate::platform::{listen, property, window};

/// Sends what waits from earlier visits, now and whenever the server comes back.
pub fn start(app: &'static App) {
    let resume = |app| {
        courier::send(app);
        shelf::announce();
    };
    app.watch_link(resume);
    // Only other tabs' writes raise this. That tab sends its own run, unless it is closed first.
    let follow_other_tab = move |event: &Event| {
        if shelf::is_watched(&property(event, "key").as_string().unwrap_or_default()) {
            courier::send_in(app, courier::RETRY_MS);
            shelf::announce();
        }
    };
    listen(&window(), "storage", Box::new(follow_other_tab)).forget();
    resume(app);
}
