//! Simulated players who all aim for the same route, and miss each key by a tick at most.

use std::{ops::RangeInclusive, sync::Arc};

use flagrush_shared::{
    keys::{Keys, Tape},
    level::Level,
    run::Run,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// One key held from one tick to before another.
#[derive(Clone, Copy)]
pub struct Press {
    pub key: Keys,
    pub down: u32,
    pub up: u32,
}

/// In the order in which they begin.
pub fn presses(tape: &Tape) -> Vec<Press> {
    let mut presses = Vec::<Press>::new();
    for (tick, keys) in (0..).zip(tape.iter()) {
        for (key, _) in Keys::LETTERS.into_iter().filter(|(key, _)| keys.has(*key)) {
            match presses
                .iter_mut()
                .rfind(|press| press.key == key && press.up == tick)
            {
                Some(held) => held.up += 1,
                None => presses.push(Press {
                    key,
                    down: tick,
                    up: tick + 1,
                }),
            }
        }
    }
    presses
}

/// The keys of `presses`, and then some seconds of running right.
pub fn tape_of(presses: &[Press]) -> Tape {
    let end = presses.iter().map(|press| press.up).max().unwrap_or(0);
    let mut ticks = vec![Keys::NONE; end as usize];
    for press in presses {
        for tick in press.down..press.up {
            ticks[tick as usize] = ticks[tick as usize] | press.key;
        }
    }
    let mut tape: Tape = ticks.into_iter().collect();
    tape.hold(Keys::RIGHT, 300);
    tape
}

/// Gives, without end, those attempts that reach the flagpole.
///
/// Like a person, a player jumps where the route does and not when it does, so that small errors
/// do not add up, and holds the key until the jump comes.
pub struct SimulatedPlayers {
    level: Arc<Level>,
    route: Vec<Press>,
    /// How far along the route is before each tick.
    progress: Vec<i64>,
    /// For how long jump is held from the takeoff.
    tap_ticks: RangeInclusive<u32>,
    random: Pcg32,
}

impl SimulatedPlayers {
    /// A finger stays on a key for a twentieth to a tenth of a second.
    pub const FINGERS: RangeInclusive<u32> = 3..=6;
    /// The hardest to tell apart, since only their presses differ.
    pub const ONE_TICK_TAPS: RangeInclusive<u32> = 1..=1;

    pub fn new(level: Arc<Level>, route: &Tape, tap_ticks: RangeInclusive<u32>, seed: u64) -> Self {
        let mut run = Run::race(level.clone());
        let mut progress = vec![run.progress()];
        for keys in route.iter() {
            run.step(keys);
            progress.push(run.progress());
        }
        Self {
            level,
            route: presses(route),
            progress,
            tap_ticks,
            random: Pcg32::seed_from_u64(seed),
        }
    }

    fn attempt(&mut self) -> Option<Tape> {
        let mut near = |tick: u32| tick.saturating_add_signed(self.random.random_range(-1..=1));
        let mut plan: Vec<_> = (self.route.iter())
            .map(|press| Press {
                key: press.key,
                down: near(press.down),
                up: near(press.up),
            })
            .collect();
        let jumps: Vec<_> = plan
            .extract_if(.., |press| press.key == Keys::JUMP)
            .collect();
        let mut jumps = jumps.into_iter().peekable();

        let (mut run, mut tape) = (Run::race(self.level.clone()), Tape::default());
        let end = self.progress.len() as u32 - 1;
        // The other keys are timed from the last jump.
        let (mut route_tick, mut release_tick) = (0, 0);
        while !run.is_over() && run.deaths() == 0 && run.tick() < 2 * end {
            let is_due = |jump: &&Press| {
                let [place, next] =
                    [0, 1].map(|ahead| self.progress[(jump.down + ahead).min(end) as usize]);
                2 * run.progress() >= 3 * place - next
            };
            if let Some(&jump) = jumps.peek().filter(is_due) {
                release_tick = run.tick() + 1;
                if run.racer().body.grounded {
                    release_tick = run.tick() + self.random.random_range(self.tap_ticks.clone());
                    route_tick = jump.down;
                    jumps.next();
                }
            }
            let held = plan
                .iter()
                .filter(|press| (press.down..press.up).contains(&route_tick));
            let mut keys = held.fold(Keys::NONE, |keys, press| keys | press.key);
            if route_tick + 2 >= end {
                keys = Keys::RIGHT;
            }
            if run.tick() < release_tick {
                keys = keys | Keys::JUMP;
            }
            run.step(keys);
            tape.push(keys);
            route_tick += 1;
        }
        run.time_ms().map(|_| tape)
    }
}

impl Iterator for SimulatedPlayers {
    type Item = Tape;

    /// None if the route is so tight that hardly any attempt finishes.
    fn next(&mut self) -> Option<Tape> {
        const MAX_ATTEMPTS: usize = 5_000;
        (0..MAX_ATTEMPTS).find_map(|_| self.attempt())
    }
}
