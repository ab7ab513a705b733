//! Puts the boss together from its parts, in a pose for each tell and each move.

use super::drawer::ActorDrawer;
use crate::draw::art::{self, Sprite};
use crate::draw::paint::{MIRROR, PLAIN, UPSIDE_DOWN};
use Maul::{Above, Ahead, Behind};
use flagrush_shared::sim::{Action, Actor, BossMove, Kind};

/// Forward of the feet and above them, in art pixels.
type Offset = (i8, i8);

/// Which way the maul's head lies from the fist that holds it.
#[derive(Clone, Copy, PartialEq)]
enum Maul {
    Above,
    Behind,
    Ahead,
}

#[derive(Clone, Copy, PartialEq)]
pub struct BossPose {
    bell: Sprite,
    bell_at: Offset,
    robe_at: Offset,
    /// The middle of the empty fist.
    fist_at: Offset,
    maul: Maul,
    /// The middle of the fist that holds the maul.
    grip_at: Offset,
}

const WATCHING: Sprite = art::KNELL_BELL;
const GLARING: Sprite = art::KNELL_GLARE;
const CRACKED: Sprite = art::KNELL_CRACKED;
const TOLLING: Sprite = art::KNELL_TOLL;

const fn posed(
    bell: Sprite,
    maul: Maul,
    [bell_at, robe_at, fist_at, grip_at]: [Offset; 4],
) -> BossPose {
    BossPose {
        bell,
        bell_at,
        robe_at,
        fist_at,
        maul,
        grip_at,
    }
}

const RESTING: BossPose = posed(WATCHING, Above, [(2, 24), (0, 5), (-19, 12), (21, 14)]);
const HEAVING: BossPose = posed(GLARING, Above, [(0, 25), (-1, 6), (-20, 16), (19, 36)]);
const RAISED: BossPose = posed(GLARING, Behind, [(-3, 24), (-2, 6), (-23, 22), (8, 52)]);
const SLAMMED: BossPose = posed(GLARING, Ahead, [(8, 17), (3, 2), (-19, 26), (17, 7)]);
const RINGING: BossPose = posed(TOLLING, Above, [(-2, 24), (-2, 6), (-26, 30), (24, 12)]);
const SPITTING: BossPose = posed(TOLLING, Above, [(3, 20), (1, 4), (-22, 14), (23, 10)]);
const CROUCHED: BossPose = posed(GLARING, Ahead, [(3, 10), (0, -3), (-21, 4), (17, 7)]);
const LEAPING: BossPose = posed(GLARING, Above, [(2, 28), (0, 8), (-21, 42), (21, 38)]);
const REELING: BossPose = posed(CRACKED, Above, [(-3, 25), (-2, 5), (-24, 26), (22, 22)]);
const FALLEN: BossPose = posed(CRACKED, Ahead, [(2, -2), (0, -16), (-23, 4), (20, 7)]);

/// It shudders for this long when beaten, and then the armour drops empty.
const DYING_TICKS: u16 = 48;
/// How long it takes from one pose to the next, where it does not snap.
const SHIFT_TICKS: u16 = 10;
/// It shows pain for as long as more than this is left of its flinch.
const RECOVERED_TICKS: u8 = 16;
const HEALTH_BAR_HEIGHT: f64 = 64.0;

pub fn pose(boss: &Actor) -> BossPose {
    match (boss.action, boss.boss_move()) {
        (Action::Dying, _) => REELING.toward(FALLEN, boss.age.saturating_sub(DYING_TICKS)),
        (Action::Tell, BossMove::Slam) if boss.age < SHIFT_TICKS => {
            RESTING.toward(HEAVING, boss.age)
        }
        (Action::Tell, BossMove::Slam) => RAISED,
        (Action::Attack, BossMove::Slam) => SLAMMED,
        (Action::Tell, BossMove::Volley) => RINGING,
        (Action::Attack, BossMove::Volley) => SPITTING.toward(RINGING, boss.age % 8),
        (Action::Attack, BossMove::Leap) if !boss.body.grounded => LEAPING,
        (Action::Tell | Action::Attack, BossMove::Leap) => CROUCHED,
        // Pain never hides a tell, which is why this comes after them.
        _ if boss.flinch_ticks > RECOVERED_TICKS => REELING,
        _ => RESTING,
    }
}

impl BossPose {
    /// On the way to another pose, which it reaches after `SHIFT_TICKS`.
    fn toward(self, goal: BossPose, ticks: u16) -> BossPose {
        if ticks >= SHIFT_TICKS {
            return goal;
        }
        let along = |from: i8, to: i8| {
            from + (i16::from(to - from) * ticks as i16 / SHIFT_TICKS as i16) as i8
        };
        let between = |from: Offset, to: Offset| (along(from.0, to.0), along(from.1, to.1));
        BossPose {
            bell_at: between(self.bell_at, goal.bell_at),
            robe_at: between(self.robe_at, goal.robe_at),
            fist_at: between(self.fist_at, goal.fist_at),
            grip_at: between(self.grip_at, goal.grip_at),
            ..self
        }
    }
}

pub fn draw(drawer: &ActorDrawer, boss: &Actor, tick: u32) {
    let pose = pose(boss);
    let is_in_throes = boss.action == Action::Dying && boss.age < DYING_TICKS;
    let tremble = i32::from((is_in_throes || boss.action == Action::Tell) && tick % 4 < 2);
    let (breath, stride) = match boss.action {
        Action::Idle => (tick / 22 % 2, 0),
        Action::Moving => (tick / 5 % 2, 1 + tick / 5 % 4),
        Action::Attack if !boss.body.grounded => (0, 2),
        Action::Dying => (0, 0),
        _ => (0, 1),
    };
    let at = |(forward, up): Offset| (i32::from(forward) + tremble, i32::from(up) - breath as i32);
    let (robe, bell) = (at(pose.robe_at), at(pose.bell_at));
    let (fist, grip) = (at(pose.fist_at), at(pose.grip_at));

    for (side, hand) in [(-1, fist), (1, grip)] {
        let shoulder = (robe.0 + side * 14, (robe.1 + 19).max(4));
        for link in 1..4 {
            let along = |from: i32, to: i32| from + (to - from) * link / 4;
            let (forward, up) = (along(shoulder.0, hand.0), along(shoulder.1, hand.1));
            drawer.put(art::KNELL_LINK, forward, up - 3);
        }
    }
    drawer.put(art::KNELL_BOOTS.frame(stride), 0, 0);
    if robe.1 < 0 {
        drawer.put_sunk(art::KNELL_ROBE, -robe.1);
    } else {
        drawer.put(art::KNELL_ROBE, robe.0, robe.1);
    }
    drawer.put(pose.bell, bell.0, bell.1);
    drawer.put(art::KNELL_FIST, fist.0, fist.1 - 4);
    match pose.maul {
        Above => drawer.put(art::KNELL_MAUL, grip.0, grip.1 - 6),
        Ahead => drawer.put(art::KNELL_MAUL_LEVEL, grip.0 + 7, grip.1 - 8),
        Behind => drawer.put_turned(art::KNELL_MAUL_LEVEL, grip.0 - 7, grip.1 - 8, MIRROR),
    }

    if is_in_throes {
        let (forward, up) = [(-10, 26), (9, 10), (6, 32), (-7, 6)][usize::from(boss.age / 12 % 4)];
        drawer.put(art::BLAST.frame(u32::from(boss.age / 3)), forward, up);
    } else if boss.action == Action::Tell {
        draw_warning(drawer, boss.boss_move(), tick);
    }
    if boss.health > 0 {
        draw_health(drawer, boss.health);
    }
}

/// A second sign of the coming move, for screens too small to show the pose well.
fn draw_warning(drawer: &ActorDrawer, coming: BossMove, tick: u32) {
    let travel = (tick % 12) as i32;
    match coming {
        BossMove::Slam => {
            drawer.put(art::SPARKLE.frame(tick / 3), -10, 52);
            for up in [13, 19] {
                drawer.put_turned(art::KNELL_CHEVRON, 30, up - travel, UPSIDE_DOWN);
            }
        }
        BossMove::Volley => {
            for (turn, (forward, up)) in (0..).zip([(14, 48), (24, 43), (30, 33)]) {
                drawer.put(art::BONE_SPIN.frame(tick / 4 + turn), forward, up);
            }
        }
        BossMove::Leap => {
            for up in [36, 42] {
                drawer.put(art::KNELL_CHEVRON, 3, up + travel);
            }
            for side in [-1, 1] {
                drawer.put(art::DUST.frame(tick / 3), side * (14 + travel), 0);
            }
        }
    }
}

/// It empties from the right whichever way the boss faces.
fn draw_health(drawer: &ActorDrawer, health: u8) {
    let full = Kind::Boss.full_health();
    for blow in 0..full {
        let x = drawer.x + f64::from(4 * blow + 2) - f64::from(2 * full);
        let pip = art::KNELL_HEALTH.frame(u32::from(blow >= health));
        drawer
            .sprites
            .sprite(pip, x, drawer.y - HEALTH_BAR_HEIGHT, PLAIN);
    }
}
