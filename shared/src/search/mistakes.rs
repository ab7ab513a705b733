//! The mistakes that bots of each strength make.

use rand::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::strategy::Strategy;
use crate::{
    keys::{Keys, Tape},
    run::Run,
    sim::Activity,
};

/// A late jump is looked for this far along the plan.
const JUMP_SEARCH_TICKS: u32 = 90;
/// Every mistake has played out by then, a death and the wait after it included.
const MAX_MISTAKE_TICKS: u32 = 300;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Strength {
    Easy,
    #[default]
    Medium,
    Hard,
}

/// The least and the most of something that is drawn at random.
pub type Bounds = (u32, u32);

#[derive(Clone, Copy)]
pub struct BotProfile {
    /// How long after GO it sets off.
    pub reaction_ticks: Bounds,
    pub ticks_between_mistakes: Bounds,
    pub hesitation_ticks: Bounds,
    /// It stops making mistakes once it would take this percentage of its first plan's time.
    pub slowest_percent: Bounds,
    pub max_falls: u32,
    /// How many of six mistakes are late jumps, and how late those are.
    pub late_jumps_in_six: u32,
    pub late_jump_ticks: Bounds,
    /// How it recovers from a mistake. Only a beam goes after coins.
    pub strategies: &'static [Strategy],
    /// When its mistakes on an endless course begin to be fatal.
    pub endless_ticks: Bounds,
}

impl Strength {
    pub const ALL: [Strength; 3] = [Strength::Easy, Strength::Medium, Strength::Hard];

    pub const fn name(self) -> &'static str {
        match self {
            Strength::Easy => "Easy",
            Strength::Medium => "Medium",
            Strength::Hard => "Hard",
        }
    }

    pub(super) const fn profile(self) -> &'static BotProfile {
        match self {
            Strength::Easy => &BotProfile {
                reaction_ticks: (18, 45),
                ticks_between_mistakes: (30, 110),
                hesitation_ticks: (20, 55),
                slowest_percent: (190, 240),
                max_falls: 2,
                late_jumps_in_six: 2,
                late_jump_ticks: (3, 12),
                strategies: &[Strategy::GREEDY],
                endless_ticks: (500, 1600),
            },
            Strength::Medium => &BotProfile {
                reaction_ticks: (10, 26),
                ticks_between_mistakes: (60, 170),
                hesitation_ticks: (16, 40),
                slowest_percent: (135, 165),
                max_falls: 1,
                late_jumps_in_six: 2,
                late_jump_ticks: (3, 12),
                strategies: &[Strategy::BOT_BEAM, Strategy::GREEDY],
                endless_ticks: (1500, 4000),
            },
            Strength::Hard => &BotProfile {
                reaction_ticks: (2, 16),
                ticks_between_mistakes: (120, 340),
                hesitation_ticks: (4, 16),
                slowest_percent: (112, 120),
                max_falls: 0,
                late_jumps_in_six: 2,
                late_jump_ticks: (3, 12),
                strategies: &[Strategy::BOT_BEAM, Strategy::GREEDY],
                endless_ticks: (3600, 9000),
            },
        }
    }
}

impl BotProfile {
    /// Most mistakes become missed jumps, so that there is a point in building against bots.
    pub fn among_traps(self) -> BotProfile {
        let (least, most) = self.slowest_percent;
        BotProfile {
            slowest_percent: (least + 15, most + 15),
            max_falls: self.max_falls + 1,
            late_jumps_in_six: 5,
            late_jump_ticks: (8, 24),
            ..self
        }
    }
}

pub fn random_in(random: &mut Pcg32, (least, most): Bounds) -> u32 {
    least + random.next_u32() % (most - least + 1)
}

/// Plays a mistake on `run`, which has so far followed `plan`, and gives the keys of it.
pub fn play(run: &mut Run, plan: &Tape, profile: &BotProfile, random: &mut Pcg32) -> Tape {
    let mut tape = Tape::default();
    let mut hold = |run: &mut Run, keys: Keys| {
        run.step(keys);
        tape.push(keys);
    };
    let (began, kind) = (run.tick(), random_in(random, (0, 5)));
    let jumps_late = kind < profile.late_jumps_in_six;
    let is_the_moment = |run: &Run| {
        run.racer().body.grounded && (!jumps_late || plan.at(run.tick()).has(Keys::JUMP))
    };
    while !is_the_moment(run) && run.tick() < began + JUMP_SEARCH_TICKS && !run.is_over() {
        hold(run, plan.at(run.tick()));
    }
    let onward = plan
        .at(run.tick())
        .without(Keys::JUMP | Keys::ATTACK | Keys::DOWN | Keys::BACK);
    let (keys, ticks, then) = match kind {
        _ if jumps_late => (
            onward,
            random_in(random, profile.late_jump_ticks),
            Keys::JUMP,
        ),
        // A jump for no reason.
        2 => (onward, 0, Keys::JUMP),
        _ => (
            Keys::NONE,
            random_in(random, profile.hesitation_ticks),
            Keys::NONE,
        ),
    };
    (0..ticks).for_each(|_| hold(run, keys));
    hold(run, keys | then);
    // The recovery starts once the racer is on the ground again.
    let is_settled =
        |run: &Run| run.racer().body.grounded && run.racer().activity == Activity::Free;
    while !is_settled(run) && run.tick() < began + MAX_MISTAKE_TICKS && !run.is_over() {
        hold(
            run,
            if run.racer().is_dead() {
                Keys::NONE
            } else {
                keys
            },
        );
    }
    tape
}
