//! The server's date, which decides the daily course.

use std::time::SystemTime;

use flagrush_shared::course::endless;

/// Seconds since 1970 UTC.
pub fn now_seconds() -> u64 {
    (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()).as_secs()
}

/// The UTC day, counted from 1970.
pub fn today() -> u32 {
    endless::daily_seed(now_seconds())
}
