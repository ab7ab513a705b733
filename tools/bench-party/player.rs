//! A simulated player, who knows no route. They run right, see trouble coming, aim for the middle
//! of the moments at which a jump would clear it, and miss by their skill.

use flagrush_shared::{
    course::Course,
    keys::{Keys, Tape},
    level::{PX, TILE, Tile, column_at, row_at},
    run::{LateJumps, Run},
    sim::Activity,
};
use rand::RngExt;
use rand_pcg::Pcg32;

/// How far ahead a player looks, and how long they follow a jump in their mind.
const FORESIGHT_TICKS: u32 = 30;
const FLIGHT_TICKS: u32 = 70;
/// A jump is made with right held throughout or, if that never works, let go after this long.
const HOLDS: [u32; 4] = [FLIGHT_TICKS, 22, 15, 8];
const GIVE_UP_TICKS: u32 = 600;

#[derive(Clone, Copy)]
pub struct Skill {
    pub name: &'static str,
    /// The standard deviation of a jump's timing.
    pub error_ticks: f64,
    /// How often they go for a coin block that they pass.
    pub greed: f64,
}

/// The tick of a jump, and that on which right is let go.
#[derive(Clone, Copy)]
struct Jump {
    tick: u32,
    release_tick: u32,
}

/// Plays a course from the gate, until the flagpole or for `max_ticks`.
pub fn play(course: Course, skill: Skill, max_ticks: u32, random: &mut Pcg32) -> Tape {
    let (mut run, mut tape) = (Run::new(course), Tape::default());
    let (mut late_jumps, mut events) = (LateJumps::default(), Vec::new());
    let reaction =
        |random: &mut Pcg32| 10 + (random.random::<f64>() * 4.0 * skill.error_ticks) as u32;
    let (mut resume_tick, mut next_look) = (reaction(random), 0);
    let (mut jump, mut furthest): (Option<Jump>, _) = (None, (0, 0));
    while !run.is_over() && run.tick() < max_ticks {
        let (tick, racer) = (run.tick(), *run.racer());
        if racer.activity != Activity::Free {
            (jump, resume_tick, furthest) = (None, tick + reaction(random), (0, tick));
        }
        if run.progress() > furthest.0 {
            furthest = (run.progress(), tick);
        }
        jump = jump.filter(|jump| tick <= jump.tick || !racer.body.grounded);
        if jump.is_none() && racer.body.grounded && tick >= resume_tick.max(next_look) {
            jump = plan(&run, random.random_bool(skill.greed))
                .map(|aim| miss(aim, skill, tick, random));
            next_look = if jump.is_none() { tick + 10 } else { 0 };
        }
        let keys = match jump {
            _ if tick < resume_tick => Keys::NONE,
            _ if tick > furthest.1 + GIVE_UP_TICKS => Keys::BACK,
            Some(jump) if tick == jump.tick => Keys::RIGHT | Keys::JUMP,
            Some(jump) if tick >= jump.release_tick => Keys::NONE,
            _ => Keys::RIGHT,
        };
        late_jumps.forgive(&mut run, &mut tape, keys, &mut events);
        tape.push(keys);
        run.step(keys);
    }
    tape
}

fn miss(aim: Jump, skill: Skill, now: u32, random: &mut Pcg32) -> Jump {
    let mut error = || {
        let normal = (0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0;
        (normal * skill.error_ticks).round() as i32
    };
    let tick = aim.tick.saturating_add_signed(error()).max(now);
    let hold = (aim.release_tick - aim.tick)
        .saturating_add_signed(error())
        .max(1);
    Jump {
        tick,
        release_tick: tick + hold,
    }
}

fn plan(run: &Run, is_greedy: bool) -> Option<Jump> {
    let mut takeoffs = vec![run.clone()];
    let mut ahead = run.clone();
    let is_blocked = |run: &Run| run.racer().body.vx == 0;
    loop {
        ahead.step(Keys::RIGHT);
        let is_running =
            ahead.racer().body.grounded && !ahead.racer().is_dead() && !is_blocked(&ahead);
        if !is_running || ahead.is_over() || takeoffs.len() as u32 > FORESIGHT_TICKS {
            break;
        }
        takeoffs.push(ahead.clone());
    }
    let trouble_x = ahead.racer().body.x;
    let landed = fly(ahead, FLIGHT_TICKS);
    let is_safe =
        |run: &Run| run.time_ms().is_some() || run.racer().body.grounded && !run.racer().is_dead();
    if !is_safe(&landed) || is_blocked(&landed) {
        let clears = |run: &Run| is_safe(run) && run.racer().body.x > trouble_x + 8 * PX;
        let aim = HOLDS
            .iter()
            .find_map(|&hold| best_moment(&takeoffs, hold, &clears));
        let last = takeoffs.last()?.tick();
        return aim.or(Some(Jump {
            tick: last,
            release_tick: last + FLIGHT_TICKS,
        }));
    }
    let pays = |after: &Run| is_safe(after) && after.coins() > run.coins();
    (is_greedy && sees_coin_block(run)).then(|| best_moment(&takeoffs, FLIGHT_TICKS, &pays))?
}

fn sees_coin_block(run: &Run) -> bool {
    let body = run.racer().body;
    let (column, row) = (column_at(body.x + TILE / 2), row_at(body.y));
    (2..5).any(|ahead| (1..=4).any(|up| run.tile(column + ahead, row - up) == Tile::CoinBlock))
}

/// The middle of the longest stretch of take-offs whose jumps end well.
fn best_moment(takeoffs: &[Run], hold: u32, ends_well: &dyn Fn(&Run) -> bool) -> Option<Jump> {
    let works = |takeoff: &Run| {
        let mut run = takeoff.clone();
        run.step(Keys::RIGHT | Keys::JUMP);
        (takeoff.tick(), ends_well(&fly(run, hold)))
    };
    let tries: Vec<_> = takeoffs.iter().rev().step_by(2).map(works).collect();
    let window = tries.split(|it| !it.1).max_by_key(|window| window.len())?;
    let tick = (window.first()?.0 + window.last()?.0) / 2;
    Some(Jump {
        tick,
        release_tick: tick + hold,
    })
}

/// Plays on to the landing, with right held for `hold` ticks.
fn fly(mut run: Run, hold: u32) -> Run {
    for tick in 1..FLIGHT_TICKS {
        if run.racer().body.grounded || run.racer().is_dead() || run.is_over() {
            break;
        }
        run.step(if tick < hold { Keys::RIGHT } else { Keys::NONE });
    }
    run
}
