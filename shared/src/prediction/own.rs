//! The player's own racer: played at once, reported when there is something to say.

use super::Replica;
use crate::{
    keys::{Keys, Tape},
    protocol::time::{HEARTBEAT_TICKS, MAX_LEAD_TICKS, MAX_TRAIL_TICKS, Micros},
    room::Lane,
    run::Run,
    sim::Event,
};

/// The room has played anything older than this by itself, so it is never worth sending.
const USEFUL_TICKS: u32 = MAX_TRAIL_TICKS + MAX_LEAD_TICKS;

pub struct Own {
    pub replica: Replica,
    /// The keys of the ticks before this one have been sent.
    sent: u32,
    /// The keys that the room takes to be held until it hears otherwise.
    reported: Keys,
    /// The best finish that has been passed on, in ms.
    best_ms: Option<u32>,
}

impl Own {
    pub fn new(lane: Lane) -> Own {
        Own {
            sent: lane.tick(),
            reported: lane.held(),
            replica: Replica::new(lane),
            best_ms: None,
        }
    }

    pub fn play(
        &mut self,
        since_go: Micros,
        cut_off: Option<u32>,
        events: &mut Vec<Event>,
        keys: &mut dyn FnMut(&Run) -> Keys,
    ) {
        let mut press = |lane: &Lane| (!lane.is_done()).then(|| keys(lane.run()));
        self.replica
            .play(since_go, cut_off, Some(events), &mut press);
    }

    /// Rewinds to the room's state and replays what has been pressed since. Returns whether that
    /// made a difference.
    pub fn restore(&mut self, lane: Lane) -> bool {
        (self.sent, self.reported) = (lane.tick(), lane.held());
        let is_corrected = self.replica.restore(lane);
        if is_corrected {
            self.best_ms = None;
        }
        is_corrected
    }

    /// Whatever the room has not vouched for may have been lost with the last socket.
    pub fn resend(&mut self) {
        self.sent = 0;
    }

    /// The unsent keys and their first tick, if it is time to send them: when they have changed,
    /// when the run has ended, or for a heartbeat.
    pub fn report(&mut self, cut_off: Option<u32>) -> Option<(u32, Tape)> {
        let lane = self.replica.lane();
        let until = if lane.is_done() {
            lane.run_tick()
        } else {
            lane.tick()
        };
        let from =
            (self.sent.max(self.replica.settled_tick())).max(until.saturating_sub(USEFUL_TICKS));
        let has_changed = (from..until).any(|tick| self.replica.keys_at(tick) != self.reported);
        let has_ended = (lane.run().is_over() && from < lane.run_tick())
            || cut_off.is_some_and(|tick| until >= tick);
        let is_due = has_changed || has_ended || until >= from + HEARTBEAT_TICKS;
        if from >= until || !is_due {
            return None;
        }
        (self.sent, self.reported) = (until, self.replica.keys_at(until - 1));
        Some((
            from,
            (from..until)
                .map(|tick| self.replica.keys_at(tick))
                .collect(),
        ))
    }

    /// Whether the run has just become the player's best finish of this race.
    pub fn take_finish(&mut self) -> bool {
        let time_ms = self.replica.lane().run().time_ms();
        let is_best =
            time_ms.is_some_and(|time_ms| self.best_ms.is_none_or(|best_ms| time_ms < best_ms));
        if is_best {
            self.best_ms = time_ms;
        }
        is_best
    }
}
