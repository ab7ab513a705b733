//! Everything that decides what is sent to the server, and the player's actions on it.

use super::account::{Account, Registration};
use super::queue::{Ticket, UploadQueue};
use crate::services::Player;

/// Read from storage before each change, so that several tabs share it.
#[derive(Clone, PartialEq)]
pub struct RecordsState {
    pub player: Player,
    pub account: Account,
    pub queue: UploadQueue,
}

impl RecordsState {
    /// The player has been shown that their name is public. Runs that waited only for that are due.
    pub fn acknowledge_notice(&mut self) {
        let is_news = !std::mem::replace(&mut self.account.has_seen_notice, true);
        if is_news && !self.account.holds_solo_runs() {
            self.queue.hold_all(false);
        }
    }

    /// The player has pressed "Post" or "Try again".
    pub fn post(&mut self, ticket: Ticket) {
        self.queue.release(ticket);
        self.acknowledge_notice();
        self.allow_registration();
    }

    /// The player has chosen to post, so a server that has removed them is to create them again.
    pub fn allow_registration(&mut self) {
        if self.account.is_removed() {
            self.account.registration = Registration::Requested;
        }
    }

    /// Takes a name that has been checked, and notes that the server is to hear of it.
    pub fn rename(&mut self, name: String) {
        if name != self.player.name {
            let old = std::mem::replace(&mut self.player.name, name);
            self.account.former_name.get_or_insert(old);
        }
    }
}
