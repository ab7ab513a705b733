//! The numbers behind the feel of the game. Every stored time depends on them.

use crate::level::PX;

// Running and jumping.
/// In hundredths of a px per tick, like the two bonuses below.
pub const ACCELERATION: i64 = 50;
pub const COIN_ACCELERATION: i64 = 1;
pub const COMET_ACCELERATION: i64 = 18;
pub const MOST_BOOSTING_COINS: u32 = 20;
pub const GRAVITY: i64 = PX;
pub const JUMP_SPEED: i64 = 25 * PX;
pub const SPRING_SPEED: i64 = 40 * PX;
/// A longer move is made in parts, or it could pass through a tile.
pub const LONGEST_MOVE: i64 = 25 * PX;
pub const FALL_LINE: i64 = 436 * PX;
pub const RESPAWN_TICKS: u8 = 30;
/// For going in, and again for coming out.
pub const PIPE_TICKS: u8 = 16;
pub const PIPE_SPEED: i64 = 3 * PX;

// Speed tiles.
/// A boost's and mud's share of the usual acceleration, and so of top speed.
pub const BOOST_PERCENT: i64 = 160;
pub const MUD_PERCENT: i64 = 55;
/// How long each lasts after the feet leave the tile.
pub const BOOST_TICKS: u8 = 40;
pub const MUD_TICKS: u8 = 14;
/// To the right, and upward.
pub const LAUNCH_SPEED: (i64, i64) = (18 * PX, 30 * PX);

// Meeting creatures.
pub const BOUNCE_SPEED: i64 = 16 * PX;
/// With jump held.
pub const HIGH_BOUNCE_SPEED: i64 = 24 * PX;
/// How far below a creature's top the feet may have been and still stomp it.
pub const STOMP_FORGIVENESS: i64 = 12 * PX;
/// After a stomp or a kick, for this long nothing that can be stomped hurts.
pub const REBOUND_TICKS: u8 = 10;
pub const GRACE_TICKS: u8 = 90;
/// After a safe respawn among creatures, or a bubble.
pub const HELP_GRACE_TICKS: u8 = 60;
pub const COMET_TICKS: u16 = 360;
/// Creatures wake this far ahead of the racer, whatever the screen shows.
pub const WAKE_COLUMNS: i32 = 24;
/// They are dropped once this far from the racer.
pub const DROP_COLUMNS: i32 = 32;
pub const MOST_FIREBALLS: usize = 2;

// The hunter.
pub const FULL_HEALTH: u8 = 6;
pub const CANDLE_HEALING: u8 = 2;
pub const WIND_UP_TICKS: u8 = 5;
pub const LASH_TICKS: u8 = 6;
pub const RECOVERY_TICKS: u8 = 7;
/// Beyond the edge of the racer's box.
pub const WHIP_REACH: i64 = 58 * PX;
pub const STAGGER_TICKS: u8 = 24;
pub const HUNTER_GRACE_TICKS: u8 = 70;
pub const KNOCK_BACK: (i64, i64) = (6 * PX, 12 * PX);
/// A crumbling ledge holds this long, and is then gone for this long.
pub const LEDGE_HOLDS_TICKS: u16 = 22;
pub const LEDGE_GONE_TICKS: u16 = 120;

// Points.
pub const COIN_POINTS: u32 = 100;
pub const BRICK_POINTS: u32 = 10;
pub const POWER_UP_POINTS: u32 = 500;
/// For each creature beaten without touching the ground. The last repeats.
pub const CHAIN_POINTS: [u32; 5] = [100, 200, 400, 800, 1000];
pub const BOSS_POINTS: u32 = 5000;

/// How much faster than normal `coins` make a racer, in percent.
pub fn coin_speed_percent(coins: u32) -> u32 {
    coins.min(MOST_BOOSTING_COINS) * (100 * COIN_ACCELERATION / ACCELERATION) as u32
}
