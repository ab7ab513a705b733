//! Who is showing which emote.

use flagrush_shared::protocol::SeatId;

const SHOWN_MS: f64 = 2500.0;

#[derive(Default)]
pub struct Emotes(Vec<Shown>);

struct Shown {
    seat: SeatId,
    emote: u8,
    until_ms: f64,
}

impl Emotes {
    pub fn show(&mut self, seat: SeatId, emote: u8, now_ms: f64) {
        self.0.retain(|shown| shown.seat != seat);
        self.0.push(Shown {
            seat,
            emote,
            until_ms: now_ms + SHOWN_MS,
        });
    }

    pub fn expire(&mut self, now_ms: f64) {
        self.0.retain(|shown| now_ms < shown.until_ms);
    }

    /// Who is showing one, latest first.
    pub fn senders(&self) -> impl Iterator<Item = SeatId> {
        self.0.iter().rev().map(|shown| shown.seat)
    }

    pub fn of(&self, seat: SeatId) -> Option<u8> {
        Some(self.0.iter().find(|shown| shown.seat == seat)?.emote)
    }
}
