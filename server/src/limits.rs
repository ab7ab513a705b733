//! What the server allows outside rooms. `docs/limits.md` has the whole table.

use std::{hash::Hash, num::NonZeroU32, time::Duration};

use governor::{
    DefaultKeyedRateLimiter, Quota,
    clock::{Clock, DefaultClock},
};

pub const CONNECTIONS: usize = 10_000;
/// A browser opens up to six, and a room's socket. Proxies and loopback are exempt.
pub const CONNECTIONS_PER_ADDRESS: usize = 2_000;
/// How long a connection may take to send a request's headers, or stay idle between requests.
pub const HEADER_TIMEOUT: Duration = Duration::from_secs(15);
/// How long a request may take from its headers to the start of the answer.
pub const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
/// How long a connection that is not a room's socket is used for new requests.
pub const CONNECTION_LIFETIME: Duration = Duration::from_secs(300);
/// How long it then has to read its last answer.
pub const LAST_ANSWER_TIMEOUT: Duration = Duration::from_secs(60);
/// The same, when the server is stopping.
pub const LAST_ANSWER_AT_SHUTDOWN: Duration = Duration::from_secs(3);
pub const HEADER_BYTES: usize = 32 * 1024;
pub const QR_TEXT_BYTES: usize = 512;
/// How long a stopping server waits for its rooms and for runs that are not yet saved.
pub const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(20);

pub use flagrush_shared::name::{MAX_BYTES as NAME_BYTES, MAX_GRAPHEMES as NAME_GRAPHEMES}; // TEMPORARY

/// Room for the longest keys text and level file together, with JSON's escapes.
pub const BODY_BYTES: usize = 2 << 20;
/// Bodies up to this size are always read.
pub const SMALL_BODY_BYTES: usize = 16 << 10;
/// All the larger ones being read at once.
pub const LARGE_BODIES_BYTES: usize = 64 << 20;
pub const PAGE_ROWS: u32 = 100;

/// The two lanes of replays, and as many threads for reading large keys and levels.
pub const BLOCKING_THREADS: usize = 4;
/// Uploaded runs that wait to be replayed or written.
pub const PENDING_UPLOADS: usize = 256;
/// Finishes in rooms that wait for the database.
pub const PENDING_LIVE_RUNS: usize = 50_000;
/// How long an upload's answer waits for the database. The run waits on after that.
pub const SAVE_TIMEOUT: Duration = Duration::from_secs(20);
/// Runs of more than [`SHORT_RUN_TICKS`], and levels to be published, that wait for their lane.
pub const PENDING_LONG_REPLAYS: usize = 64;
/// Runs of more than two minutes are replayed in a lane of their own.
pub const SHORT_RUN_TICKS: u32 = 2 * 60 * 60;
/// Two players may well share a run of no more key changes than this.
pub const SIMPLE_RUN_KEY_CHANGES: usize = 5;
pub const SHARED_RUNS_PER_PLAYER: u32 = 200;
pub const UNRANKED_RUNS_PER_PLAYER: u32 = 30;

pub const LEVELS: u32 = 10_000;
pub const LEVELS_PER_PLAYER: u32 = 100;
/// In a `--levels` folder. The page downloads them all.
pub const HOST_LEVELS: usize = 500;
pub const LEVEL_ID_BYTES: usize = 128;
/// How long the checker may look for a route through a level that is published without one.
pub const PUBLISH_SEARCH_TIME: Duration = Duration::from_secs(3);

pub const WRITES_PER_ADDRESS: Rate = Rate::new(3_000, Duration::from_millis(20));
/// In KiB of request bodies, which bounds how fast one address can fill the database.
pub const UPLOAD_KIB_PER_ADDRESS: Rate = Rate::new(64 << 10, Duration::from_millis(125));
pub const WRITES_PER_PLAYER: Rate = Rate::new(200, Duration::from_millis(500));
pub const PUBLICATIONS_PER_ADDRESS: Rate = Rate::new(300, Duration::from_secs(10));
pub const PUBLICATIONS_PER_PLAYER: Rate = Rate::new(20, Duration::from_secs(60));
pub const REQUESTS_PER_ADDRESS: Rate = Rate::new(10_000, Duration::from_millis(2));

/// A burst, of which one is given back every so often.
#[derive(Clone, Copy)]
pub struct Rate {
    pub burst: u32,
    pub refill: Duration,
}

impl Rate {
    pub const fn new(burst: u32, refill: Duration) -> Self {
        Self { burst, refill }
    }
}

/// Holds each key to a [`Rate`].
pub struct Limiter<K: Hash + Eq + Clone>(DefaultKeyedRateLimiter<K>);

impl<K: Hash + Eq + Clone> Limiter<K> {
    pub fn new(rate: Rate) -> Self {
        let quota = Quota::with_period(rate.refill).expect("a rate has a period");
        let burst = NonZeroU32::new(rate.burst).expect("a rate has a burst");
        Self(DefaultKeyedRateLimiter::keyed(quota.allow_burst(burst)))
    }

    /// Counts one use, or says how long to wait for the next.
    pub fn check(&self, key: &K) -> Result<(), Duration> {
        self.check_many(key, NonZeroU32::MIN)
    }

    /// Counts all of `uses` or none. More than a burst can never be had, however long the wait.
    pub fn check_many(&self, key: &K, uses: NonZeroU32) -> Result<(), Duration> {
        // Forgetting rested keys now and then, by the callers themselves, bounds the table.
        if rand::random_ratio(1, 1024) {
            self.0.retain_recent();
        }
        let verdict = self.0.check_key_n(key, uses).map_err(|_| Duration::MAX)?;
        verdict.map_err(|until| until.wait_time_from(DefaultClock::default().now()))
    }
}

const _: () = assert!(BODY_BYTES < (UPLOAD_KIB_PER_ADDRESS.burst as usize) << 10);
