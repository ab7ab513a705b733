//! Every message on a room's socket.

use serde::{Deserialize, Serialize};

use super::{
    Change, Check, LaneState, Pick, RaceId, RaceInfo, Refusal, SeatId, Verdict, View, time::Micros,
};
use crate::{codec, keys::Tape, run::RULES_VERSION, search::Strength};

/// Raised whenever a type in this module changes shape.
const WIRE_VERSION: u8 = 1;
/// Both ends must read the same messages and play by the same rules.
pub const VERSION: [u8; 2] = [WIRE_VERSION, RULES_VERSION as u8];

/// Above the longest honest request, which is a full cup of levels with long ids.
pub const MAX_REQUEST_BYTES: usize = 4096;

/// The first message on a socket.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    /// It comes first, so that any release can tell that it cannot read the rest.
    pub version: [u8; 2],
    pub intent: Intent,
    /// Whoever knows it owns the seat.
    pub secret: String,
    pub name: String,
    pub look: u8,
}

/// What a page expects to find under a room's code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Intent {
    /// Nothing: it has just made the code up.
    Open,
    Join,
    /// The room that it was in. If the server has restarted since, the room is opened afresh.
    Return,
}

impl Hello {
    pub fn decode(bytes: &[u8]) -> Result<Hello, Refusal> {
        if !bytes.starts_with(&VERSION) {
            return Err(Refusal::Outdated);
        }
        codec::decode(bytes).map_err(|_| Refusal::Malformed)
    }
}

/// From a page to its room. None carries a position or a result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// The keys held on each tick from `from` on. They are final: ticks that the room already has
    /// are passed over, so sending them again is harmless.
    Keys {
        race: RaceId,
        from: u32,
        tape: Tape,
    },
    /// Asks the time, and tells the others how long the last answers took.
    Ping {
        sent: Micros,
        ping_ms: u16,
    },
    /// Asks for a racer's full state, after a [`Check`] failed.
    Resync(SeatId),
    Profile {
        name: String,
        look: u8,
    },
    Ready(bool),
    /// Watch the next races instead of running them.
    SitOut(bool),
    Emote(u8),
    /// Gives the seat up. A socket that merely closes keeps it for a while.
    Leave,

    // The rest are the host's alone.
    /// One round is a single race, or a time attack; more are a cup.
    Choose {
        picks: Vec<Pick>,
        time_attack: bool,
    },
    AddBot(Strength),
    /// Removes a bot, or a player for good.
    Kick(SeatId),
    Lock(bool),
    /// Starts the next race, whoever is not ready.
    Start,
    /// Drops the race or the cup.
    BackToLobby,
}

/// One message from a room: whatever has happened since the last, in order.
pub type Frame = Vec<News>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum News {
    Keys(Vec<Change>),
    /// Sent on every beat, even if empty.
    Checks(Vec<Check>),
    /// The answer to [`Request::Ping`].
    Pong {
        sent: Micros,
        room_time: Micros,
    },
    /// Opens the frame that tells a new socket everything.
    Welcome(SeatId),
    View(View),
    /// Changes [`Member::ping_ms`](super::Member::ping_ms) without a whole view.
    Ping {
        seat: SeatId,
        ping_ms: u16,
    },
    Emote {
        seat: SeatId,
        emote: u8,
    },
    /// What follows is about this race. A [`News::Lane`] for each racer comes next.
    Race(RaceInfo),
    /// A racer's full state: on entering, on request, and after the room played ticks for them.
    Lane(Box<LaneState>),
    Withdrawn(SeatId),
    /// No run goes on past this tick.
    CutOff(u32),
    Verdict(Verdict),
}
