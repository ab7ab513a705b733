//! A page's copy of one racer, which can be rewound when the room knows better.

use crate::{
    keys::Keys,
    level::TILE,
    protocol::{
        Check,
        time::{Micros, SECOND, ticks_begun},
    },
    room::Lane,
    sim::{Event, TICKS_PER_SECOND},
};

/// A correction further than this is shown as a jump, since a glide would pass through the level.
const LONGEST_GLIDE: i64 = 6 * TILE;
/// The ticks of progress that are remembered, which covers the longest delay of a rival.
const TRAIL_TICKS: usize = 96;
/// When catching up, older ticks than this make no sound and no dust.
const LOUD_TICKS: u32 = 15;

pub struct Replica {
    /// The last state that the room vouched for. A rewind starts here.
    settled: Lane,
    /// From which tick on which keys are held, back to the change in force at `settled`.
    changes: Vec<(u32, Keys)>,
    /// What is drawn: `settled`, played on with `changes`.
    shown: Lane,
    /// The room's latest word, until `shown` has got that far.
    check: Option<Check>,
    /// A check has failed, and the full state has been asked for.
    is_in_doubt: bool,

    /// Where the racer was a tick before `shown`.
    pub before: (i64, i64),
    /// How far the drawing has come from `before` to `shown`, from 0 to 1000.
    pub permille: i64,
    /// What is left of the visible error of past rewinds. It is only ever added to the drawing.
    pub nudge: (i64, i64),
    trail: [i64; TRAIL_TICKS],
}

impl Replica {
    pub(super) fn new(lane: Lane) -> Replica {
        Replica {
            changes: Vec::new(),
            check: None,
            is_in_doubt: false,
            before: corner(&lane),
            permille: 1000,
            nudge: (0, 0),
            trail: [lane.run().progress(); TRAIL_TICKS],
            shown: lane.clone(),
            settled: lane,
        }
    }

    pub fn lane(&self) -> &Lane {
        &self.shown
    }

    /// Where to draw the racer. After a respawn, a retry or a pipe it is simply at the new place.
    pub fn position(&self) -> (i64, i64) {
        let (from, to) = (self.before, corner(&self.shown));
        let is_a_move = (to.0 - from.0).abs().max((to.1 - from.1).abs()) < 2 * TILE;
        let permille = if is_a_move { self.permille } else { 1000 };
        let between = |from: i64, to: i64| from + (to - from) * permille / 1000;
        (
            between(from.0, to.0) + self.nudge.0,
            between(from.1, to.1) + self.nudge.1,
        )
    }

    /// How far along the racer was on a recent tick.
    pub(super) fn progress_at(&self, tick: u32) -> i64 {
        let latest = self.shown.tick();
        let tick = tick
            .min(latest)
            .max(latest.saturating_sub(TRAIL_TICKS as u32 - 1));
        self.trail[tick as usize % TRAIL_TICKS]
    }

    pub(super) fn settled_tick(&self) -> u32 {
        self.settled.tick()
    }

    /// The keys to play once `tick` ticks have been played. No news means the same keys.
    pub(super) fn keys_at(&self, tick: u32) -> Keys {
        let in_force = self.changes.iter().rfind(|&&(from, _)| from <= tick);
        in_force.map_or(self.settled.held(), |&(_, keys)| keys)
    }

    pub(super) fn hold(&mut self, tick: u32, keys: Keys) {
        if keys != self.keys_at(tick) {
            self.changes.push((tick, keys));
        }
    }

    /// Plays up to the moment `since_go`. `press` may give the keys for each new tick.
    pub(super) fn play(
        &mut self,
        since_go: Micros,
        cut_off: Option<u32>,
        mut events: Option<&mut Vec<Event>>,
        press: &mut dyn FnMut(&Lane) -> Option<Keys>,
    ) {
        let due = ticks_begun(since_go);
        // A run that has ended plays on past the cut-off, for its ceremony.
        let may_play =
            |lane: &Lane| lane.is_done() || cut_off.is_none_or(|tick| lane.tick() < tick);
        while self.shown.tick() < due && may_play(&self.shown) {
            if let Some(keys) = press(&self.shown) {
                self.hold(self.shown.tick(), keys);
            }
            let is_recent = self.shown.tick() + LOUD_TICKS >= due;
            self.step(events.as_deref_mut().filter(|_| is_recent));
            self.nudge = (self.nudge.0 * 7 / 8, self.nudge.1 * 7 / 8);
        }
        let into_tick = since_go * Micros::from(TICKS_PER_SECOND) % SECOND;
        self.permille = if due > 0 && self.shown.tick() == due {
            into_tick * 1000 / SECOND
        } else {
            1000
        };
    }

    fn step(&mut self, events: Option<&mut Vec<Event>>) {
        self.before = corner(&self.shown);
        self.shown.step(self.keys_at(self.shown.tick()), events);
        self.trail[self.shown.tick() as usize % TRAIL_TICKS] = self.shown.run().progress();
    }

    /// Plays again from the settled state, in silence, and eases the difference in. Returns
    /// whether there was one.
    pub(super) fn rewind(&mut self) -> bool {
        let (was_at, old) = (
            self.position(),
            std::mem::replace(&mut self.shown, self.settled.clone()),
        );
        self.before = corner(&self.shown);
        while self.shown.tick() < old.tick() {
            self.step(None);
        }
        self.nudge = (0, 0);
        let is_at = self.position();
        let error = (was_at.0 - is_at.0, was_at.1 - is_at.1);
        let is_same_area = old.run().racer().area == self.shown.run().racer().area;
        if is_same_area && error.0.abs().max(error.1.abs()) < LONGEST_GLIDE {
            self.nudge = error;
        }
        old.tick() == self.shown.tick() && old.checksum() != self.shown.checksum()
    }

    /// Starts over from the room's state, and replays the changes that came after it. Returns
    /// whether that made a difference.
    pub(super) fn restore(&mut self, lane: Lane) -> bool {
        (self.settled, self.check, self.is_in_doubt) = (lane, None, false);
        self.forget_settled_changes();
        self.rewind()
    }

    /// Drops every change, for a rival whose full state is about to replace them.
    pub(super) fn forget_changes(&mut self) {
        self.changes.clear();
    }

    pub(super) fn expect(&mut self, check: Check) {
        self.check =
            Some(check).filter(|check| !self.is_in_doubt && check.tick >= self.settled.tick());
    }

    pub(super) fn has_check_due(&self) -> bool {
        self.check
            .is_some_and(|check| check.tick <= self.shown.tick())
    }

    /// Settles up to the room's last check, once it has been shown. Returns false if this copy
    /// turns out to be wrong.
    pub(super) fn verify(&mut self) -> bool {
        let is_due = self.has_check_due();
        let Some(check) = self.check.take_if(|_| is_due) else {
            return true;
        };
        while self.settled.tick() < check.tick {
            self.settled.step(self.keys_at(self.settled.tick()), None);
        }
        self.forget_settled_changes();
        self.is_in_doubt = self.settled.checksum() != check.checksum;
        !self.is_in_doubt
    }

    fn forget_settled_changes(&mut self) {
        let in_force = self
            .changes
            .iter()
            .rposition(|&(from, _)| from <= self.settled.tick());
        self.changes.drain(..in_force.unwrap_or(0));
    }
}

fn corner(lane: &Lane) -> (i64, i64) {
    let body = &lane.run().racer().body;
    (body.x, body.y)
}
