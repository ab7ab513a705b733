//! The records in the browser's storage.
//!
//! `localStorage` has no lock, so two tabs that rewrote one list could lose a write. Each run, best
//! and flag therefore has an item of its own, and only what has changed is written.

use flagrush_shared::keys::Tape;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::account::Account;
use super::bests::{Best, to_evict};
use super::queue::{PendingRun, UploadQueue, Write};
use super::streak::Streak;
use crate::platform::storage::{Key, Storage};
use crate::services::Player;

const RUN: &str = "run.";
const BEST: &str = "best.";
const GHOST: &str = "ghost.";
const STREAK: &str = "streak";
const NOTICE_SEEN: &str = "notice-seen";
const ASK_FIRST: &str = "ask-first";
const REGISTRATION: &str = "registration";
const FORMER_NAME: &str = "former-name";
const RESTORING: &str = "restoring";
const PENDING_DELETION: &str = "pending-deletion";
/// The solo screens' items: saved campaigns, and the levels that they have unlocked.
const CAMPAIGN: &str = "campaign-";
const PROGRESS: &str = "progress";
/// The lists of release 0.1.0, which remain only if there was no room to migrate them.
pub const OUTBOX_LIST: &str = "outbox";
pub const BESTS_LIST: &str = "bests";

/// How the names begin of the items that belong to a player and not to the browser.
const PLAYERS_ITEMS: [&str; 11] = [
    RUN,
    STREAK,
    BEST,
    GHOST,
    NOTICE_SEEN,
    REGISTRATION,
    FORMER_NAME,
    RESTORING,
    CAMPAIGN,
    OUTBOX_LIST,
    BESTS_LIST,
];
/// Put before those names while their player is set aside.
const PREVIOUS: &str = "previous.";
const PREVIOUS_PLAYER: &str = "previous.player";
const SWAPPING: &str = "swapping.";

fn key(name: &str) -> Key<'_> {
    Key { name, version: 1 }
}

#[derive(Clone, Copy)]
pub struct RecordsStorage(pub &'static Storage);

impl RecordsStorage {
    /// Calls `on_change` when another tab changes the records.
    pub fn watch_other_tabs(self, on_change: impl Fn() + Copy + 'static) {
        for prefix in [
            RUN,
            BEST,
            STREAK,
            NOTICE_SEEN,
            ASK_FIRST,
            REGISTRATION,
            FORMER_NAME,
            RESTORING,
            PENDING_DELETION,
        ] {
            self.0.watch_other_tabs(prefix, Box::new(on_change));
        }
    }

    fn load<T: DeserializeOwned + Default>(self, name: &str) -> T {
        self.0.load(key(name)).unwrap_or_default()
    }

    fn load_all<T: DeserializeOwned>(self, prefix: &str) -> Vec<T> {
        let names = self.0.names(prefix);
        names
            .iter()
            .filter_map(|name| self.0.load(key(name)))
            .collect()
    }

    /// A default value is stored as no item.
    fn update<T: Serialize + Default + PartialEq>(self, name: &str, before: &T, after: &T) {
        if after == before {
        } else if *after == T::default() {
            self.0.remove(key(name));
        } else {
            self.0.save(key(name), after);
        }
    }

    pub fn account(self) -> Account {
        Account {
            has_seen_notice: self.load(NOTICE_SEEN),
            asks_first: self.load(ASK_FIRST),
            registration: self.load(REGISTRATION),
            former_name: self.load(FORMER_NAME),
            is_restoring: self.load(RESTORING),
            pending_deletion: self.load(PENDING_DELETION),
        }
    }

    pub fn update_account(self, before: &Account, after: &Account) {
        self.update(NOTICE_SEEN, &before.has_seen_notice, &after.has_seen_notice);
        self.update(ASK_FIRST, &before.asks_first, &after.asks_first);
        self.update(REGISTRATION, &before.registration, &after.registration);
        self.update(FORMER_NAME, &before.former_name, &after.former_name);
        self.update(RESTORING, &before.is_restoring, &after.is_restoring);
        self.update(
            PENDING_DELETION,
            &before.pending_deletion,
            &after.pending_deletion,
        );
    }

    pub fn streak(self) -> Streak {
        self.load(STREAK)
    }

    pub fn extend_streak(self, today: u32) {
        let before = self.streak();
        self.update(STREAK, &before, &before.extended(today));
    }

    pub fn queue(self) -> UploadQueue {
        UploadQueue::new(self.load_all(RUN))
    }

    pub fn update_queue(self, before: &UploadQueue, after: &UploadQueue) {
        for write in after.writes_since(before) {
            match write {
                Write::Put(run) => _ = self.put_run(run),
                Write::Remove(ticket) => self.0.remove(key(&format!("{RUN}{ticket}"))),
            }
        }
    }

    /// Returns whether it will outlive the page.
    pub fn put_run(self, run: &PendingRun) -> bool {
        self.0.save(key(&format!("{RUN}{}", run.ticket)), run)
    }

    pub fn best(self, course: &str) -> Option<Best> {
        self.0.load(key(&format!("{BEST}{course}")))
    }

    /// Returns whether it will outlive the page.
    pub fn put_best(self, best: &Best) -> bool {
        self.0.save(key(&format!("{BEST}{}", best.course)), best)
    }

    pub fn ghost(self, course: &str) -> Option<Tape> {
        Tape::parse(&self.0.load::<String>(key(&format!("{GHOST}{course}")))?).ok()
    }

    /// Keeps a result with its keys if it is the player's best, and says whether it was.
    pub fn offer_best(self, best: Best, is_scored: bool, tape: &Tape) -> bool {
        let old = self.best(&best.course);
        if !best.beats(old.as_ref(), is_scored) {
            return false;
        }
        let all: Vec<Best> = self.load_all(BEST);
        if let Some(evicted) = to_evict(&all).filter(|_| old.is_none()) {
            self.0.erase(&format!("{BEST}{}", evicted.course));
            self.0.erase(&format!("{GHOST}{}", evicted.course));
        }
        let latest = all.iter().map(|best| best.sequence).max().unwrap_or(0);
        self.0
            .save(key(&format!("{GHOST}{}", best.course)), &tape.to_string());
        self.put_best(&Best {
            sequence: latest.saturating_add(1),
            ..best
        });
        true
    }

    fn players_items(self) -> Vec<String> {
        let mut names = self.0.names("");
        names.retain(|name| PLAYERS_ITEMS.iter().any(|prefix| name.starts_with(prefix)));
        names
    }

    /// Removes all that the player has achieved. Settings and drafts stay.
    pub fn erase_player(self) {
        for name in self.players_items() {
            self.0.erase(&name);
        }
        self.0.erase(PROGRESS);
    }

    /// The player whom this browser was before a recovery code was entered.
    pub fn previous_player(self) -> Option<Player> {
        self.0.load(key(PREVIOUS_PLAYER))
    }

    pub fn erase_previous_player(self) {
        for name in self.0.names(PREVIOUS) {
            self.0.erase(&name);
        }
    }

    /// Sets aside the items of `current`, and brings back those of the previous player, if any.
    pub fn swap_with_previous(self, current: &Player) {
        self.0.erase(PREVIOUS_PLAYER);
        self.rename_all(self.0.names(PREVIOUS), PREVIOUS, SWAPPING);
        self.rename_all(self.players_items(), "", PREVIOUS);
        self.rename_all(self.0.names(SWAPPING), SWAPPING, "");
        self.0.save(key(PREVIOUS_PLAYER), current);
    }

    fn rename_all(self, names: Vec<String>, old_prefix: &str, new_prefix: &str) {
        for name in names {
            self.0
                .rename(&name, &format!("{new_prefix}{}", &name[old_prefix.len()..]));
        }
    }
}
