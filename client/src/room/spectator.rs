//! Which racer one viewport follows: the player's own or, while there is none to see, a rival.

use flagrush_shared::prediction::{RaceState, Replica};
use flagrush_shared::protocol::SeatId;

/// The camera stays this long with a racer whose run has ended.
const LINGER_TICKS: u32 = 130;

#[derive(Default)]
pub struct Spectator {
    /// None while the camera is with the player's own racer.
    pub watched: Option<SeatId>,
}

impl Spectator {
    pub fn followed<'a>(&self, race: &'a RaceState) -> Option<&'a Replica> {
        let watched = self.watched.and_then(|seat| race.racer(seat));
        watched.or_else(|| race.racers().next())
    }

    /// Moves on to the leader once there is nothing more to see. Gives whether it did.
    pub fn update(&mut self, race: &RaceState) -> bool {
        if race.own().is_some_and(is_worth_watching) {
            self.watched = None;
            return false;
        }
        let watched = self.watched.and_then(|seat| race.racer(seat));
        if watched.is_some_and(is_worth_watching) {
            return false;
        }
        let leader = still_running(race).first().copied();
        self.watched = leader.or(self.watched);
        leader.is_some()
    }

    /// Switches to the racer `step` places further back. Gives whether there was one.
    pub fn switch(&mut self, race: &RaceState, step: isize) -> bool {
        let running = still_running(race);
        let can_switch = self.watched.is_some() && !running.is_empty();
        if can_switch {
            let index = running.iter().position(|&seat| Some(seat) == self.watched);
            let next = (index.unwrap_or(0) + running.len()).saturating_add_signed(step);
            self.watched = Some(running[next % running.len()]);
        }
        can_switch
    }
}

fn is_worth_watching(racer: &Replica) -> bool {
    !racer.timeline().is_done() || racer.timeline().ticks_since_end() < LINGER_TICKS
}

/// Best first.
fn still_running(race: &RaceState) -> Vec<SeatId> {
    let is_running = |&seat: &SeatId| race.racer(seat).is_some_and(|it| !it.timeline().is_done());
    let seats = race.standings().into_iter().map(|(seat, _)| seat);
    seats.filter(is_running).collect()
}
