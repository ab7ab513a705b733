//! The racer's own state.

use serde::{Deserialize, Serialize};

use super::{
    Body, Cause, Facing, Rect,
    feel::{
        BOOST_PERCENT, FULL_HEALTH, LASH_TICKS, MUD_PERCENT, RECOVERY_TICKS, WHIP_REACH,
        WIND_UP_TICKS,
    },
};
use crate::level::{PX, TILE};

/// `ticks` counts up from 0 in each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    Free,
    /// Knocked back, and ignoring the keys.
    Staggered {
        ticks: u8,
    },
    Entering {
        ticks: u8,
    },
    Emerging {
        ticks: u8,
    },
    /// The box stays where it died.
    Dead {
        ticks: u8,
        cause: Cause,
    },
    /// On its way to a cell, out of reach of everything.
    Bubbled {
        ticks_left: u16,
        column: i16,
        row: i8,
    },
}

/// Each step up survives one more hit. It changes the sprite, never the box.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Power {
    Small,
    /// Smashes bricks.
    Big,
    /// Also throws fireballs.
    Ember,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Swing {
    WindUp,
    /// The whip's hit box is live.
    Lash,
    Recovery,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Racer {
    pub body: Body,
    pub area: u8,
    pub facing: Facing,
    pub activity: Activity,
    pub power: Power,
    /// Only a hunter loses any.
    pub health: u8,
    /// Ticks left of blinking after a hit.
    pub grace_ticks: u8,
    /// Ticks left of being invincible and fast.
    pub comet_ticks: u16,
    /// Ticks left of the whip's swing.
    pub whip_ticks: u8,
    /// Ticks left of being safe from whatever was just stomped or kicked.
    pub rebound_ticks: u8,
    /// Creatures stomped since the racer last stood on the ground.
    pub chain: u8,
    /// Ticks left of being fast from a boost pad, or slow from mud. Each ends the other.
    pub boost_ticks: u8,
    pub mud_ticks: u8,
    /// A ring's jump, which is kept until it is used or the racer lands.
    pub has_air_jump: bool,
}

impl Racer {
    pub(super) const SWING_TICKS: u8 = WIND_UP_TICKS + LASH_TICKS + RECOVERY_TICKS;

    /// At rest in the main area, with nothing gained or lost.
    pub const fn at(corner: (i64, i64)) -> Racer {
        Racer {
            body: Body::at(corner),
            area: 0,
            facing: Facing::Right,
            activity: Activity::Free,
            power: Power::Small,
            health: FULL_HEALTH,
            grace_ticks: 0,
            comet_ticks: 0,
            whip_ticks: 0,
            rebound_ticks: 0,
            chain: 0,
            boost_ticks: 0,
            mud_ticks: 0,
            has_air_jump: false,
        }
    }

    pub const fn is_dead(&self) -> bool {
        matches!(self.activity, Activity::Dead { .. })
    }

    /// What a boost or mud makes of its acceleration.
    pub const fn speed_percent(&self) -> i64 {
        match (self.boost_ticks, self.mud_ticks) {
            (0, 0) => 100,
            (0, _) => MUD_PERCENT,
            _ => BOOST_PERCENT,
        }
    }

    pub const fn swing(&self) -> Option<Swing> {
        match self.whip_ticks {
            0 => None,
            left if left > LASH_TICKS + RECOVERY_TICKS => Some(Swing::WindUp),
            left if left > RECOVERY_TICKS => Some(Swing::Lash),
            _ => Some(Swing::Recovery),
        }
    }

    /// Where the racer can be hurt: less than it looks.
    pub const fn hurt_box(&self) -> Rect {
        Rect::standing(self.body.corner(), 18, 28)
    }

    /// Where the racer collects and stomps: more than it looks.
    pub const fn reach_box(&self) -> Rect {
        Rect::standing(self.body.corner(), 36, 40)
    }

    /// Where the whip hurts, while it does.
    pub fn whip_box(&self) -> Option<Rect> {
        let middle = self.body.x + TILE / 2;
        let tip = middle + self.facing.sign() * (TILE / 2 + WHIP_REACH);
        (self.swing() == Some(Swing::Lash)).then(|| Rect {
            left: middle.min(tip),
            top: self.body.y - 14 * PX,
            right: middle.max(tip),
            bottom: self.body.y + 28 * PX,
        })
    }

    pub(super) fn count_down(&mut self) {
        self.grace_ticks = self.grace_ticks.saturating_sub(1);
        self.comet_ticks = self.comet_ticks.saturating_sub(1);
        self.boost_ticks = self.boost_ticks.saturating_sub(1);
        self.mud_ticks = self.mud_ticks.saturating_sub(1);
        self.whip_ticks = self.whip_ticks.saturating_sub(1);
        self.rebound_ticks = self.rebound_ticks.saturating_sub(1);
    }
}
