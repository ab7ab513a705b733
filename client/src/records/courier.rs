//! Carries the player's name and the outbox's runs to the server, one request at a time.

use std::cell::Cell;

use flagrush_shared::protocol::api::{self, NewRun, Saved};
use gloo_timers::callback::Timeout;

use super::outbox::{Answer, Outbox, Parcel};
use super::shelf::{self, FORMER_NAME};
use crate::app::{App, Link, Player};
use crate::platform::http::Failure;
use crate::ui;

pub const RETRY_MS: u32 = 2000;

thread_local! {
    /// Whether a request is under way.
    static BUSY: Cell<bool> = const { Cell::new(false) };
        /// Whether this visit has learnt of any rename on another device.
    static KNOWS_NAME: Cell<bool> = const { Cell::new(false) };
    static RETRY: Cell<Option<Timeout>> = const { Cell::new(None) };
}

/// Changes the outbox, and sends whatever that makes due.
pub fn change_outbox(app: &'static App, change: &mut dyn FnMut(&mut Outbox)) {
    let mut outbox = shelf::outbox(app);
    change(&mut outbox);
    shelf::store_outbox(app, &outbox);
    send(app);
    shelf::announce();
}

/// Takes the turn to talk to the server, if it is free. [`finish`] gives it back.
pub fn begin() -> bool {
    !BUSY.replace(true)
}

/// Goes on with the next request: at once, or after a pause if this one is to be tried again.
pub fn finish(app: &'static App, failed: bool) {
    BUSY.set(false);
    send_in(app, if failed { RETRY_MS } else { 0 });
    shelf::announce();
}

pub fn send_in(app: &'static App, delay_ms: u32) {
    RETRY.set(Some(Timeout::new(delay_ms, move || send(app))));
}

pub fn send(app: &'static App) {
    if app.link() != Link::Online || BUSY.get() {
        return;
    }
    if let Some(former_name) = app.storage.load(FORMER_NAME) {
        send_name(app, former_name);
    } else if !KNOWS_NAME.replace(true) && !shelf::bests(app).all().is_empty() {
        fetch_name(app);
    } else if let Some(parcel) = shelf::outbox(app).next() {
        send_run(app, parcel);
    }
}

fn send_run(app: &'static App, parcel: &Parcel) {
    let ticket = parcel.ticket;
    let note = move |reply: Result<Saved, Failure>| {
        let answer = match reply {
            Ok(saved) => Answer::Saved(saved),
            Err(failure) if is_passing(&failure) => Answer::Later,
            Err(failure) => Answer::Refused(failure.message().into()),
        };
        let failed = matches!(answer, Answer::Later);
        let mut outbox = shelf::outbox(app);
        outbox.answer(ticket, answer);
        shelf::store_outbox(app, &outbox);
        finish(app, failed);
    };
    let run = NewRun {
        level: None,
        name: Some(app.player().name),
        name_if_new: None,
        keys: parcel.keys.clone(),
        share: false,
    };
    begin();
    app.send("POST", "api/runs", &run, Box::new(note));
}

fn send_name(app: &'static App, former_name: String) {
    let sent = api::Player {
        name: app.player().name,
    };
    let sent_name = sent.name.clone();
    let note = move |reply: Result<api::Player, Failure>| {
        let name = match reply {
            Ok(cleaned) => cleaned.name,
            Err(failure) if is_passing(&failure) => return finish(app, true),
            Err(failure) => {
                ui::toast(&format!(
                    "Your name was not changed: {}.",
                    failure.message()
                ));
                former_name
            }
        };
        // A name typed since then is sent next.
        if app.player().name == sent_name {
            app.storage.remove(FORMER_NAME);
            app.set_player(Player {
                name,
                ..app.player()
            });
        }
        finish(app, false);
    };
    begin();
    app.send("PUT", "api/player", &sent, Box::new(note));
}

/// Takes the name that the server has, since posting a run would put this browser's back.
fn fetch_name(app: &'static App) {
    let asker = app.player().secret;
    let note = move |reply: Result<api::Player, Failure>| {
        let is_untouched =
            app.player().secret == asker && app.storage.load::<String>(FORMER_NAME).is_none();
        match reply {
            Ok(api::Player { name }) if is_untouched => app.set_player(Player {
                name,
                ..app.player()
            }),
            Err(Failure::Unreachable) => KNOWS_NAME.set(false),
            _ => {}
        }
        finish(app, false);
    };
    begin();
    app.get("api/player", Box::new(note));
}

/// Whether the same request may succeed later.
pub fn is_passing(failure: &Failure) -> bool {
    matches!(
        failure,
        Failure::Unreachable
            | Failure::Refused {
                status: 408 | 429 | 500..,
                ..
            }
    )
}
