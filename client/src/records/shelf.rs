//! Where the records are stored, and who hears of a change.
//!
//! Every use reads storage afresh, so that several tabs share one set of records.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use flagrush_shared::keys::Tape;

use super::Board;
use super::bests::{Best, Bests};
use super::outbox::Outbox;
use crate::app::App;
use crate::platform::storage::Key;
use crate::ui::{El, Slot};

const OUTBOX: Key = Key {
    name: "outbox",
    version: 1,
};
const BESTS: Key = Key {
    name: "bests",
    version: 1,
};
/// The name before a rename that the server has yet to accept.
pub const FORMER_NAME: Key = Key {
    name: "former-name",
    version: 1,
};

thread_local! {
    static WATCHERS: RefCell<Vec<Weak<dyn Fn()>>> = RefCell::default();
}

pub fn outbox(app: &App) -> Outbox {
    app.storage.load(OUTBOX).unwrap_or_default()
}

pub fn store_outbox(app: &App, outbox: &Outbox) {
    app.storage.save(OUTBOX, outbox);
}

pub fn bests(app: &App) -> Bests {
    app.storage.load(BESTS).unwrap_or_default()
}

/// Each best's keys have an item of their own, so that listing bests reads none of them.
fn with_ghost_key(course: &str, use_key: &mut dyn FnMut(Key)) {
    use_key(Key {
        name: &format!("ghost.{course}"),
        version: 1,
    });
}

pub fn ghost(app: &App, course: &str) -> Option<Tape> {
    let mut text = None::<String>;
    with_ghost_key(course, &mut |key| text = app.storage.load(key));
    Tape::parse(&text?).ok()
}

/// Keeps a result with its keys if it is the player's best, and says whether it was.
pub fn offer_best(app: &App, best: &Best, scored: bool, tape: &Tape) -> bool {
    let mut bests = bests(app);
    if !bests.offer(best, scored) {
        return false;
    }
    if let Some(evicted) = bests.evict() {
        with_ghost_key(&evicted.course, &mut |key| app.storage.remove(key));
    }
    with_ghost_key(&best.course, &mut |key| {
        _ = app.storage.save(key, &tape.to_string())
    });
    app.storage.save(BESTS, &bests);
    true
}

pub fn clear(app: &App) {
    for best in bests(app).all() {
        with_ghost_key(&best.course, &mut |key| app.storage.remove(key));
    }
    for key in [OUTBOX, BESTS, FORMER_NAME] {
        app.storage.remove(key);
    }
}

/// The board of the player's latest run.
pub fn latest_board(app: &App) -> Option<Board> {
    let outbox = outbox(app);
    let parcel = outbox
        .parcels()
        .iter()
        .rfind(|parcel| parcel.refusal.is_none())?;
    Some(Board::parse(&parcel.board))
}

/// Whether a storage item holds something that watchers show.
pub fn is_watched(item: &str) -> bool {
    [OUTBOX.name, BESTS.name, "player"]
        .iter()
        .any(|name| item.ends_with(name))
}

/// Tells the watchers that the records, the player or the link to the server have changed.
pub fn announce() {
    for watcher in WATCHERS.with_borrow(Vec::clone) {
        if let Some(watcher) = watcher.upgrade() {
            watcher();
        }
    }
}

/// Calls `on_change` after each change to the records, for as long as `view` is on the page.
pub fn watch(view: El, on_change: Rc<dyn Fn()>) -> El {
    WATCHERS.with_borrow_mut(|watchers| {
        watchers.retain(|watcher| watcher.strong_count() > 0);
        watchers.push(Rc::downgrade(&on_change));
    });
    view.on_removed(Box::new(move || drop(on_change)))
}

/// A view that is drawn again after each change to the records.
pub fn live(draw: Box<dyn Fn() -> El>) -> El {
    let slot = Slot::default();
    slot.set(draw());
    watch(slot.el(), Rc::new(move || slot.set(draw())))
}
