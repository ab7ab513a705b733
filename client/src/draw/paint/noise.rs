//! Repeatable noise, and a cheap sine.

/// A number below `range` that looks random but depends only on `a` and `b`.
pub fn noise(a: i32, b: i32, range: i32) -> i32 {
    let mut hash = (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca6b);
    hash = (hash ^ hash >> 15).wrapping_mul(0x2c1b_3c6d);
    ((hash ^ hash >> 13) >> 8) as i32 % range
}

/// Noise from `-reach` to `reach`.
pub fn jitter(a: i32, b: i32, reach: i32) -> i32 {
    noise(a, b, 2 * reach + 1) - reach
}

/// Near enough to the sine of so many turns, without the size of a real one.
pub fn wave(turns: f64) -> f64 {
    let x = 2.0 * (turns - (turns + 0.5).floor());
    4.0 * x * (1.0 - x.abs())
}
