//! What everyone in a room can see of it.

use serde::{Deserialize, Serialize};

use super::time::Micros;
use crate::search::Strength;

/// Names a member for as long as they are in the room.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatId(pub u8);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub phase: Phase,
    pub host: SeatId,
    pub locked: bool,
    pub rounds: Vec<Round>,
    pub time_attack: bool,
    /// The index of the round that is being raced, or whose results are up.
    pub round: u8,
    /// When the next race starts whoever is not ready, on the room's clock.
    pub deadline: Option<Micros>,
    /// In the order in which they came.
    pub members: Vec<Member>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Lobby,
    /// From the countdown on.
    Racing,
    Results,
}

/// A course, as the host asks for it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pick {
    /// The id of a level: built in, added by the server's host, or published.
    Level(String),
    /// Last one standing, on a new course each time.
    Endless,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub pick: Pick,
    pub name: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub seat: SeatId,
    pub name: String,
    pub look: u8,
    pub bot: Option<Strength>,
    pub presence: Presence,
    pub ready: bool,
    pub sits_out: bool,
    /// In this cup so far.
    pub points: u16,
    /// The round trip to the room.
    pub ping_ms: u16,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    #[default]
    Here,
    /// The socket is gone, and the seat is being kept.
    Away,
    /// Gone for good, but named in the results.
    Left,
}

impl View {
    pub fn member(&self, seat: SeatId) -> Option<&Member> {
        // Until somebody leaves, a seat's number is its index.
        let guess = self.members.get(usize::from(seat.0));
        guess
            .into_iter()
            .chain(&self.members)
            .find(|member| member.seat == seat)
    }

    pub fn set_ping(&mut self, seat: SeatId, ping_ms: u16) {
        if let Some(member) = self.members.iter_mut().find(|member| member.seat == seat) {
            member.ping_ms = ping_ms;
        }
    }

    pub fn is_cup(&self) -> bool {
        self.rounds.len() > 1
    }

    pub fn is_last_round(&self) -> bool {
        usize::from(self.round) + 1 >= self.rounds.len()
    }

    /// A member's place in the cup. Equal points share one.
    pub fn cup_place(&self, member: &Member) -> u32 {
        let ahead = |other: &&Member| other.points > member.points;
        1 + self.members.iter().filter(ahead).count() as u32
    }
}

impl Member {
    /// Whether the next race waits for this member to be ready.
    pub fn has_a_say(&self) -> bool {
        self.bot.is_none() && self.presence == Presence::Here && !self.sits_out
    }
}
