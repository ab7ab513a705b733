//! Which view a room's state calls for, and what keys and buttons mean in each.

use flagrush_shared::protocol::{Phase, RaceId, Refusal};

use super::actions::RoomAction;
use crate::navigation::Command;
use crate::room::RoomClient;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Connecting,
    Refused(Refusal),
    Lobby,
    WarmUp,
    Race(RaceId),
    Results,
}

impl Layout {
    pub fn of(room: &RoomClient, is_warming_up: bool) -> Self {
        match (room.refusal(), room.race(), room.session.view.phase) {
            (Some(refusal), ..) => Self::Refused(refusal),
            (_, None, _) => Self::Connecting,
            (.., Phase::Lobby) if is_warming_up => Self::WarmUp,
            (.., Phase::Lobby) => Self::Lobby,
            (_, Some(race), Phase::Racing) => Self::Race(race.info.id),
            (.., Phase::Results) => Self::Results,
        }
    }

    /// As `window.flagrush.state().screen` gives it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Connecting => "connecting",
            Self::Refused(_) => "refused",
            Self::Lobby | Self::WarmUp => "lobby",
            Self::Race(_) => "race",
            Self::Results => "results",
        }
    }

    /// Only a room inside the page `can_pause`.
    pub fn action_for(self, command: Command, can_pause: bool) -> Option<RoomAction> {
        use Layout::{Lobby, Race, Results, WarmUp};
        Some(match (self, command) {
            (Race(_) | Lobby | WarmUp, Command::Retry) => RoomAction::Retry,
            (Results, Command::Retry) => RoomAction::ToggleReady,
            (Results | Lobby | WarmUp, Command::Confirm) => RoomAction::ToggleReady,
            (WarmUp, Command::Back | Command::Pause) => RoomAction::ToggleWarmUp,
            (Race(_), Command::Away) if can_pause => RoomAction::OpenMenu,
            (Race(_), Command::Pause) => RoomAction::OpenMenu,
            (Race(_) | Lobby | Results, Command::Back) => RoomAction::OpenMenu,
            _ => return None,
        })
    }
}
