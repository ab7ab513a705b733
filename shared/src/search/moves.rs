//! The keys worth trying from a state.
//!
//! Jump and attack are only ever tapped on a tick where they act. A page holds an early tap until
//! it can act, so any other use would play differently there.

use super::strategy::{PHASE_TICKS, Strategy, creature_phase};
use crate::{
    keys::{Keys, Tape},
    level::{ROWS, Style, TILE, Tile, column_at, row_at},
    run::Run,
    sim::{Activity, Kind, Power},
};

const TAPS: Keys = Keys::JUMP.with(Keys::ATTACK);
const START_MOVING_TICKS: u8 = 8;
/// How far off, in columns, something can be and still be hit by an attack begun now.
const WHIP_COLUMNS: i32 = 4;
const FIREBALL_COLUMNS: i32 = 8;

/// Some keys, and how long they were held. Taps among them last for the first tick only.
#[derive(Clone, Copy, Default)]
pub struct Move {
    pub keys: Keys,
    pub ticks: u8,
}

impl Move {
    /// Holds `keys` for a stride, but stops on landing, so that the next jump can come at once, and
    /// carries on while there is no choice to make.
    ///
    /// It also carries on while the state key is still `start_key`, or the search would prune the
    /// result as visited. That lets a racer accelerate from rest, and wait for a creature.
    pub fn play(run: &mut Run, keys: Keys, strategy: Strategy, start_key: Option<u64>) -> Move {
        let max_wait_ticks = match keys {
            Keys::NONE if creature_phase(run).is_some() => 2 * PHASE_TICKS as u8,
            Keys::NONE => 0,
            _ => START_MOVING_TICKS,
        };
        let mut ticks = 0;
        loop {
            let was_grounded = run.racer().body.grounded;
            run.step(if ticks == 0 { keys } else { keys.without(TAPS) });
            ticks += 1;
            let racer = run.racer();
            let grounded = racer.body.grounded;
            let ended = run.is_over() || run.interlude().is_some() || racer.is_dead();
            let has_choice = racer.activity == Activity::Free
                && (racer.swing().is_none() || strategy.is_beam())
                && (grounded || racer.has_air_jump || strategy.steering.len() > 1);
            let has_moved_on = || {
                !grounded
                    || ticks >= max_wait_ticks
                    || start_key.is_none_or(|start_key| start_key != strategy.state_key(run))
            };
            let is_due =
                grounded && !was_grounded || ticks >= strategy.stride_ticks && has_moved_on();
            if ended || has_choice && is_due || ticks == u8::MAX {
                return Move { keys, ticks };
            }
        }
    }

    pub fn record(self, tape: &mut Tape) {
        tape.push(self.keys);
        tape.hold(self.keys.without(TAPS), u32::from(self.ticks) - 1);
    }
}

/// Calls `try_keys` with each choice, simplest first.
pub fn for_each_choice(run: &Run, strategy: Strategy, try_keys: &mut dyn FnMut(Keys)) {
    let grounded = run.racer().body.grounded;
    // Only a beam can afford to try every moment for a swing, and to steer through it.
    let attacks = (grounded || strategy.is_beam()) && has_target(run);
    for &direction in strategy.steering {
        try_keys(direction);
        if grounded || run.racer().has_air_jump && !run.held().has(Keys::JUMP) {
            try_keys(direction | Keys::JUMP);
        }
        if attacks {
            try_keys(direction | Keys::ATTACK);
        }
    }
    if grounded && is_on_entrance(run) {
        try_keys(Keys::DOWN);
    }
}

fn is_on_entrance(run: &Run) -> bool {
    let body = &run.racer().body;
    let under = run
        .area()
        .tile(column_at(body.x + TILE / 2), row_at(body.y + TILE));
    under == Tile::Entrance || under.link().is_some()
}

fn has_target(run: &Run) -> bool {
    let racer = run.racer();
    let columns = match run.style() {
        Style::Hunter if racer.swing().is_none() => WHIP_COLUMNS,
        Style::Classic if racer.power == Power::Ember && !run.held().has(Keys::ATTACK) => {
            FIREBALL_COLUMNS
        }
        _ => return false,
    };
    let foe_is_near = run.actors().iter().any(|actor| {
        let (dx, dy) = (actor.body.x - racer.body.x, actor.body.y - racer.body.y);
        let breakable = actor.kind.is_foe() && actor.health > 0 || actor.kind == Kind::Bone;
        breakable && dx.abs() <= i64::from(columns) * TILE && dy.abs() <= 4 * TILE
    });
    let (column, row) = (column_at(racer.body.x + TILE / 2), row_at(racer.body.y));
    let is_candle = |ahead: i32, row: i32| {
        let tile = run.tile(column + ahead * racer.facing.sign() as i32, row);
        matches!(tile, Tile::Candle | Tile::HealingCandle)
    };
    let rows = (row - 2).max(0)..(row + 3).min(ROWS as i32);
    foe_is_near || (1..=columns).any(|ahead| rows.clone().any(|row| is_candle(ahead, row)))
}
