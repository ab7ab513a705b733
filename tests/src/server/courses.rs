//! A level, and runs on it, whose results a test can choose.

use std::time::{Duration, SystemTime};

use flagrush_shared::{
    course::endless,
    keys::{Keys, Tape},
    level::CatalogEntry,
    run::Run,
    search,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// A flat level with the flagpole in its last column but one.
pub fn flat(name: &str, columns: usize) -> String {
    let sky = ".".repeat(columns - 4);
    let (air, ground) = (format!("..{sky}|.\n"), "#".repeat(columns) + "\n");
    format!(
        "name: {name}\n\n{}..{sky}F.\n{}.S{sky}|.\n{ground}{ground}",
        format!("..{sky}..\n").repeat(3),
        air.repeat(8)
    )
}

/// Finishes a [`flat`] level of up to 100 columns, `wait` ticks later than it could, with so few
/// key changes that it is never a copy.
pub fn plain_keys(wait: u32) -> String {
    format!("{wait} -\n700 R\n")
}

/// The same, with enough key changes that an exact copy is refused, and too few for a near-copy.
pub fn busy_keys(wait: u32) -> String {
    format!("{wait} -\n{}700 R\n", "3 R\n2 RJ\n".repeat(6))
}

/// Keys that finish a level with many hesitations, so that they copy neither its route nor the keys
/// of another `seed`.
pub fn played_keys(entry: &CatalogEntry, seed: u64) -> Tape {
    let mut random = Pcg32::seed_from_u64(seed);
    let (mut run, mut tape) = (Run::race(entry.level.clone()), Tape::default());
    while !run.is_over() {
        let mut pause = Tape::default();
        pause.hold(Keys::NONE, random.random_range(1..12));
        let mut paused = run.clone();
        pause.iter().for_each(|keys| paused.step(keys));
        // Some places allow no pause.
        let rest = search::solve(&paused).filter(|rest| {
            rest.iter().for_each(|keys| paused.step(keys));
            paused.deaths() == 0
        });
        let plan: Vec<Keys> = match rest {
            Some(rest) => pause.iter().chain(rest.iter()).collect(),
            None => search::solve(&run).expect("a route").iter().collect(),
        };
        let next_pause = run.tick() + random.random_range(30..70);
        for keys in plan {
            run.step(keys);
            tape.push(keys);
            if run.tick() >= next_pause && run.racer().body.grounded {
                break;
            }
        }
    }
    tape
}

/// The server's day. Just before midnight this waits for the next, so that it holds for a test.
pub async fn today() -> u32 {
    const TEST_SECONDS: u64 = 180;
    loop {
        let now = SystemTime::UNIX_EPOCH.elapsed().expect("a clock").as_secs();
        if endless::daily_seed(now) == endless::daily_seed(now + TEST_SECONDS) {
            return endless::daily_seed(now);
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}
