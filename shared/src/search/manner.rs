//! The ways of searching: which state comes next, and which states count as the same.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::guide::PARTS;
use crate::{
    keys::Keys,
    level::{PX, Style, TILE},
    run::Run,
    sim::{Actor, Kind, feel::MOST_BOOSTING_COINS},
};

/// How many ticks already spent a greedy search gives for a tick less to go.
const GREED: i64 = 4;
/// Only creatures this near tell two states apart.
const CREATURE_RANGE: i64 = 4 * TILE;

pub const PHASE_TICKS: u16 = 32;

const ANY_WAY: &[Keys] = &[Keys::RIGHT, Keys::NONE, Keys::LEFT];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// Whatever seems nearest the goal.
    Greedy,
    /// The earliest first, so that each place is reached at the best speed.
    Flood,
    /// The same, but richest first, and a place is visited again with more coins: some holes can
    /// only be crossed with their speed.
    RichFlood,
    /// Tick by tick, keeping only this many of the most promising states in each area.
    Beam(u16),
}

#[derive(Clone, Copy)]
pub struct Manner {
    pub order: Order,
    /// Keys are held for this many ticks at a time, or until the racer lands.
    pub stride_ticks: u8,
    /// States are alike within this many px, as a power of two.
    pub grain_log2: u8,
    pub steering: &'static [Keys],
}

impl Manner {
    /// Finds an ordinary route at little more than the cost of playing it.
    pub const DASH: Manner = Manner {
        order: Order::Greedy,
        stride_ticks: 4,
        grain_log2: 4,
        steering: ANY_WAY,
    };
    /// Goes everywhere, finely enough for jumps that leave a window of a few ticks.
    pub const SWEEP: Manner = Manner {
        order: Order::RichFlood,
        stride_ticks: 3,
        grain_log2: 3,
        steering: ANY_WAY,
    };
    /// A quick look at everything that can be reached with right held down.
    pub const SURVEY: Manner = Manner {
        order: Order::Flood,
        stride_ticks: 3,
        grain_log2: 4,
        steering: &[Keys::RIGHT],
    };
    /// A rough look at everything that can be reached.
    pub const WIDE_SURVEY: Manner = Manner {
        order: Order::Flood,
        stride_ticks: 5,
        grain_log2: 4,
        steering: ANY_WAY,
    };
    /// As narrow as a beam can be and still pick up coins.
    pub const BOT_BEAM: Manner = Manner {
        order: Order::Beam(14),
        stride_ticks: 3,
        grain_log2: 4,
        steering: &[Keys::RIGHT, Keys::NONE],
    };

    pub const ANY_ROUTE: &[Manner] = &[Manner::DASH, Manner::SWEEP];
    pub const ENDLESS: &[Manner] = &[
        Manner {
            stride_ticks: 5,
            steering: &[Keys::NONE],
            ..Manner::DASH
        },
        Manner {
            stride_ticks: 1,
            grain_log2: 2,
            steering: &[Keys::NONE],
            ..Manner::DASH
        },
    ];

    /// Wider beams also look closer.
    pub const fn beam(width: u16) -> Manner {
        let (stride_ticks, grain_log2) = match width {
            0..100 => (3, 4),
            100..1000 => (2, 3),
            _ => (1, 3),
        };
        Manner {
            order: Order::Beam(width),
            stride_ticks,
            grain_log2,
            steering: ANY_WAY,
        }
    }

    pub fn is_beam(self) -> bool {
        matches!(self.order, Order::Beam(_))
    }

    /// States are taken lowest rank first. `left` and `fuss` are in [`PARTS`] of a tick.
    pub fn rank(self, run: &Run, left: i64, fuss: i64) -> (u32, i64) {
        let spent = i64::from(run.tick()) * PARTS + fuss;
        match self.order {
            Order::Greedy => (0, spent + GREED * left),
            Order::Flood => (run.tick(), left),
            Order::RichFlood => (
                u32::from(u8::MAX - self.wealth(run)),
                (spent * 64) + left / 64,
            ),
            Order::Beam(_) => (run.tick() / u32::from(self.stride_ticks), spent + left),
        }
    }

    /// A state is passed over if one like it has been seen with as much of this.
    pub fn wealth(self, run: &Run) -> u8 {
        let coins = match self.order {
            Order::RichFlood => run.coins().min(MOST_BOOSTING_COINS) as u8,
            _ => 0,
        };
        coins + run.racer().health + run.racer().power as u8
    }

    /// The same for states that are too alike to be worth searching from twice.
    pub fn likeness(self, run: &Run) -> u64 {
        let racer = run.racer();
        let body = &racer.body;
        let grain = |length: i64| length >> (PX.ilog2() + u32::from(self.grain_log2));
        let mut hasher = FxHasher::default();
        hasher.write(&[
            racer.area,
            racer.whip_ticks.div_ceil(self.stride_ticks),
            u8::from(racer.comet_ticks > 0),
        ]);
        hasher.write_i64(grain(body.x));
        hasher.write_i64(grain(body.y));
        // A speed is as good as the few ticks' travel that it brings.
        hasher.write_i64(grain(body.vx * 4 + (PX << self.grain_log2) / 2));
        hasher.write_u8(
            u8::from(body.grounded) | u8::from(body.vy < 0) << 1 | u8::from(body.vy < -8 * PX) << 2,
        );
        if self.is_beam() {
            hasher.write_u32(run.coins());
        }
        match creature_phase(run) {
            Some(phase) if self.order == Order::Greedy || self.is_beam() => {
                hasher.write(&phase);
                hasher.write_u8(u8::from(run.style() == Style::Hunter) * racer.facing as u8);
            }
            // A flood has too many places to go to look closer.
            Some([action, ..]) if body.grounded => hasher.write_u8(action),
            _ => {}
        }
        for boss in run.actors().iter().filter(|actor| actor.kind == Kind::Boss) {
            hasher.write(&[boss.health, boss.flinch_ticks.div_ceil(self.stride_ticks)]);
        }
        hasher.finish()
    }
}

/// What the nearest creature or missile is up to, roughly. Telling every move of every one apart
/// would leave no two states alike, and ignoring them would make waiting look like standing still.
pub fn creature_phase(run: &Run) -> Option<[u8; 3]> {
    let distance = |actor: &&Actor| (actor.body.x - run.racer().body.x).abs();
    let matters = |actor: &&Actor| actor.health > 0 && distance(actor) <= CREATURE_RANGE;
    let nearest = run.actors().iter().filter(matters).min_by_key(distance)?;
    let age = (nearest.age / PHASE_TICKS).min(3) as u8;
    Some([nearest.action as u8, age, nearest.facing as u8])
}
