//! The boss: three moves in a fixed order, each announced, with a rest after each.

use super::{Action, Actor, Kind, Surroundings, monsters::bone_from};
use crate::level::{PX, TILE};

/// It fights only this far from its own cell.
const ARENA_COLUMNS: i64 = 11;
const TELL_TICKS: u16 = 36;
const LEAP_SPEED: (i64, i64) = (4 * PX, 32 * PX);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BossMove {
    /// A shock wave along the floor: jump it.
    Slam,
    /// Three bones, each thrown further: stand close.
    Volley,
    /// A leap at the racer: run under it.
    Leap,
}

impl Actor {
    /// The move that the boss is telegraphing or making, or will make next.
    pub fn boss_move(&self) -> BossMove {
        [BossMove::Slam, BossMove::Volley, BossMove::Leap][usize::from(self.attacks % 3)]
    }
}

pub(super) fn boss(boss: &mut Actor, surroundings: &Surroundings) -> Option<Actor> {
    let from_home = (boss.body.x - boss.home.x()) * boss.facing.sign();
    let may_advance = from_home < (ARENA_COLUMNS - 3) * TILE;
    let speed = match (boss.action, boss.boss_move()) {
        (Action::Moving, _) if may_advance && !surroundings.is_at_edge(boss) => PX,
        (Action::Attack, BossMove::Leap) if may_advance => LEAP_SPEED.0,
        _ => 0,
    };
    surroundings.push(boss, speed);

    // Badly hurt, it rests less.
    let rest_ticks = if boss.health > Kind::Boss.full_health() / 2 {
        44
    } else {
        26
    };
    let racer_in_arena = (surroundings.racer.x - boss.home.x()).abs() <= ARENA_COLUMNS * TILE;
    match boss.action {
        Action::Idle if racer_in_arena => {
            boss.facing = surroundings.toward_racer(boss);
            boss.after(rest_ticks, Action::Moving);
        }
        Action::Moving => boss.after(20, Action::Tell),
        Action::Tell => boss.after(TELL_TICKS, Action::Attack),
        Action::Attack => return attack(boss),
        _ => {}
    }
    None
}

fn attack(boss: &mut Actor) -> Option<Actor> {
    match (boss.boss_move(), boss.age) {
        (BossMove::Slam, 1) => {
            return Some(Actor::thrown(Kind::Wave, boss.body.corner(), boss.facing));
        }
        (BossMove::Volley, age @ (1 | 9 | 17)) => {
            return Some(bone_from(boss, 3 * PX + i64::from(age) * PX / 5));
        }
        (BossMove::Leap, 1) => boss.body.vy = -LEAP_SPEED.1,
        (_, 24..) if boss.body.grounded => {
            boss.attacks = (boss.attacks + 1) % 3;
            boss.begin(Action::Idle);
        }
        _ => {}
    }
    None
}
