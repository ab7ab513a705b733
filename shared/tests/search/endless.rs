//! The proof that endless courses are fair.
//!
//! Think of a player whose every jump comes up to five ticks late, by as much as is worst for them.
//! A course is fair if that player can always survive. They only decide anything on the ground, so
//! the proof lists every way of being on the ground, and works back from the last to the first.

use std::collections::{BTreeMap, HashMap};

use flagrush_shared::{course::Course, keys::Keys, level::column_at, run::Run, search::survive};

const THREE_MINUTES: u32 = 3 * 60 * 60;
/// A tenth of a second.
const WINDOW_TICKS: usize = 6;

/// The tick, the racer's height, and which of the creatures ahead are still there.
type Footing = (u32, i64, Vec<i32>);

/// Plays one tick of `keys`, and on until the racer is on the ground. None if they die.
fn next_footing(mut run: Run, keys: Keys) -> Option<(Footing, Run)> {
    run.step(keys);
    while !run.is_over() && !run.racer().body.grounded {
        run.step(Keys::NONE);
    }
    let body = run.racer().body;
    let ahead =
        (run.actors().iter()).filter(|actor| actor.is_present() && actor.hit_box().right > body.x);
    let footing = (
        run.tick(),
        body.y,
        ahead.map(|actor| actor.home.column).collect(),
    );
    (!run.is_over()).then_some((footing, run))
}

/// The last column from which such a player cannot go on, if there is no way through for them.
fn unfair_column(seed: u32, window_ticks: usize) -> Option<i32> {
    let (first, run) = next_footing(Run::new(Course::Endless(seed)), Keys::NONE).unwrap();
    let mut waiting = BTreeMap::from([(first.clone(), run)]);
    let mut steps = Vec::new();
    while let Some((footing, run)) = waiting
        .pop_first()
        .filter(|(footing, _)| footing.0 < THREE_MINUTES)
    {
        let [running, jumping] = [Keys::NONE, Keys::JUMP].map(|keys| {
            let (footing, run) = next_footing(run.clone(), keys)?;
            waiting.entry(footing.clone()).or_insert(run);
            Some(footing)
        });
        steps.push((footing, column_at(run.racer().body.x), running, jumping));
    }
    // For each footing: whether it is safe, and on how many ticks in a row from it a jump is.
    let mut verdicts: HashMap<Footing, (bool, usize)> = HashMap::new();
    let mut last_safe_column = None;
    for (footing, column, running, jumping) in steps.into_iter().rev() {
        let verdict = |next: &Option<Footing>| match next {
            Some(next) if next.0 >= THREE_MINUTES => (true, window_ticks),
            Some(next) => verdicts[next],
            None => (false, 0),
        };
        let stays_grounded = running.as_ref().is_some_and(|next| next.0 == footing.0 + 1);
        let later_jumps = if stays_grounded {
            verdict(&running).1
        } else {
            0
        };
        let window = if verdict(&jumping).0 {
            1 + later_jumps
        } else {
            0
        };
        let safe = window >= window_ticks || verdict(&running).0;
        if safe {
            last_safe_column = Some(column);
        }
        verdicts.insert(footing, (safe, window));
    }
    (!verdicts[&first].0).then(|| last_safe_column.unwrap_or(i32::MAX))
}

fn assert_fair(seeds: std::ops::Range<u32>) {
    let mut unfair = Vec::new();
    for seed in seeds {
        let course = Course::Endless(seed);
        let keys = survive(&Run::new(course.clone()), THREE_MINUTES).expect("a way through");
        let run = Run::replay(course, &keys);
        assert!(!run.is_over() && run.tick() >= THREE_MINUTES, "seed {seed}");
        unfair.extend(unfair_column(seed, WINDOW_TICKS).map(|column| (seed, column)));
    }
    assert_eq!(
        unfair,
        [],
        "these seeds are unfair just before these columns"
    );
}

#[test]
fn the_first_three_minutes_are_fair() {
    assert_fair(0..6);
}

#[test]
#[ignore = "long"]
fn the_first_three_minutes_are_fair_on_a_thousand_seeds() {
    assert_fair(0..1000);
}

#[test]
fn the_proof_fails_for_a_player_who_needs_half_a_second() {
    assert!(unfair_column(0, 30).is_some());
}
