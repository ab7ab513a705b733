//! Splits the lists that version 0.1.0 stored into one item for each run, best and flag.

use serde::Deserialize;

use super::account::{Account, Registration};
use super::bests::Best;
use super::queue::PendingRun;
use super::storage::{BESTS_LIST, OUTBOX_LIST, RecordsStorage};
use crate::platform::storage::Key;

const OUTBOX: Key = Key {
    name: OUTBOX_LIST,
    version: 1,
};
const BESTS: Key = Key {
    name: BESTS_LIST,
    version: 1,
};

#[derive(Deserialize)]
struct Outbox {
    told: bool,
    asks_first: bool,
    parcels: Vec<PendingRun>,
}

/// A list is removed only once all its parts are stored, so a full storage loses nothing.
pub fn migrate(storage: RecordsStorage) {
    if let Some(outbox) = storage.0.load(OUTBOX)
        && split_outbox(storage, outbox)
    {
        storage.0.remove(OUTBOX);
    }
    if let Some(bests) = storage.0.load(BESTS)
        && split_bests(storage, bests)
    {
        storage.0.remove(BESTS);
    }
}

fn split_outbox(storage: RecordsStorage, outbox: Outbox) -> bool {
    let (account, queue) = (storage.account(), storage.queue());
    let has_posted = outbox.parcels.iter().any(|run| run.saved.is_some());
    let migrated = Account {
        has_seen_notice: account.has_seen_notice || outbox.told,
        asks_first: account.asks_first || outbox.asks_first,
        registration: match account.registration {
            Registration::New if has_posted => Registration::Registered,
            known => known,
        },
        ..account.clone()
    };
    storage.update_account(&account, &migrated);
    let mut is_stored = !storage.0.is_failing();
    for (sequence, run) in (0..).zip(outbox.parcels) {
        is_stored &=
            queue.get(run.ticket).is_some() || storage.put_run(&PendingRun { sequence, ..run });
    }
    is_stored
}

fn split_bests(storage: RecordsStorage, bests: Vec<Best>) -> bool {
    let mut is_stored = true;
    for (sequence, best) in (0..).zip(bests) {
        is_stored &=
            storage.best(&best.course).is_some() || storage.put_best(&Best { sequence, ..best });
    }
    is_stored
}
