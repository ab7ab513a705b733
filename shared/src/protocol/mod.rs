//! What the page and the server say to each other.
//!
//! [`api`] is the HTTP side. The rest is a room's socket: the page sends one [`Hello`] and then
//! [`Request`]s, the room sends [`Frame`]s, and a [`Refusal`] is the code that a socket closes with.
//! `docs/netcode.md` tells the whole story.

pub mod api;
mod code;
mod messages;
mod race;
mod refusal;
pub mod time;
mod view;

pub use code::RoomCode;
pub use messages::{Frame, Hello, Intent, MAX_REQUEST_BYTES, News, Request, VERSION};
pub use race::{Change, Check, Feat, Format, LaneState, RaceId, RaceInfo, Venue, Verdict};
pub use refusal::Refusal;
pub use view::{Member, Phase, Pick, Presence, Round, SeatId, View};
