//! What the player has agreed to, and what the server has yet to hear from them.

use serde::{Deserialize, Serialize};

/// Whether the server knows the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Registration {
    /// Not yet. The first posted run creates the player.
    #[default]
    New,
    /// The server is to create the player, who has seen their recovery code or chosen to return.
    Requested,
    Registered,
    /// The player was deleted, as on another device. The server takes nothing until they return.
    Removed,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Account {
    /// Whether the player has been shown that their name will be public.
    pub has_seen_notice: bool,
    /// "Ask before posting".
    pub asks_first: bool,
    pub registration: Registration,
    /// The name before a rename that the server has yet to accept.
    pub former_name: Option<String>,
    /// Whether bests are still being fetched after a recovery code was entered.
    pub is_restoring: bool,
    /// The secret of a player whose deletion the server has yet to confirm.
    pub pending_deletion: Option<String>,
}

impl Account {
    /// Whether a solo run waits until the player presses "Post".
    pub fn holds_solo_runs(&self) -> bool {
        !self.has_seen_notice || self.asks_first || self.is_removed()
    }

    pub fn is_removed(&self) -> bool {
        self.registration == Registration::Removed
    }
}
