use flagrush_shared::{
    course::Course,
    keys::{Keys, Tape},
    level::{Catalog, CatalogEntry},
    run::Run,
    search::{Bot, Strength, solve},
};

use super::hole;

pub fn race(start: &Run, route: Option<&Tape>, strength: Strength, seed: u64) -> Run {
    let mut run = start.clone();
    let mut bot = Bot::new(&run, route, strength, seed);
    while !run.is_over() {
        run.step(bot.keys(&run));
    }
    run
}

fn time_ms(entry: &CatalogEntry, strength: Strength, seed: u64) -> u32 {
    let run = race(
        &Run::race(entry.level.clone()),
        entry.route.as_ref(),
        strength,
        seed,
    );
    (run.time_ms())
        .unwrap_or_else(|| panic!("{} {strength:?} seed {seed} did not finish", entry.id))
}

/// The chance that the first two of six racers tie, if each has one of these times at random.
fn chance_of_a_tie(mut times: Vec<u32>) -> f64 {
    times.sort_unstable();
    let ways = |from: usize, racers: usize| {
        (0..racers)
            .map(|at| from as f64 - at as f64)
            .product::<f64>()
    };
    let clear_wins = times.iter().map(|time| {
        let slower = times.len() - times.partition_point(|other| other <= time);
        6.0 * ways(slower, 5)
    });
    1.0 - clear_wins.sum::<f64>() / ways(times.len(), 6)
}

fn assert_few_ties(seeds: u64) {
    for entry in Catalog::built_in().entries() {
        let chance = chance_of_a_tie(
            (0..seeds)
                .map(|seed| time_ms(entry, Strength::Hard, seed))
                .collect(),
        );
        println!("{}: {:.1}% of races tie", entry.id, 100.0 * chance);
        assert!(chance < 0.1, "{}: {chance}", entry.id);
    }
}

#[test]
fn six_of_the_strongest_rarely_tie() {
    assert!(
        chance_of_a_tie(vec![1, 1, 2, 3, 4, 5]) == 1.0
            && chance_of_a_tie(vec![1, 2, 2, 2, 2, 2]) == 0.0
    );
    assert_few_ties(30);
}

#[test]
#[ignore = "long"]
fn six_of_the_strongest_rarely_tie_over_many_races() {
    assert_few_ties(300);
}

#[test]
fn bots_finish_every_level_and_stronger_ones_sooner() {
    for entry in Catalog::built_in().entries() {
        let [easy, medium, hard] = Strength::ALL.map(|strength| {
            (0..4)
                .map(|seed| time_ms(entry, strength, seed))
                .sum::<u32>()
        });
        assert!(
            easy > medium && medium > hard,
            "{}: {easy} {medium} {hard}",
            entry.id
        );
    }
}

#[test]
fn bots_find_their_own_way_without_a_route() {
    for (seed, entry) in (0..).zip(Catalog::built_in().entries()) {
        let strength = Strength::ALL[seed as usize % 3];
        let run = race(&Run::race(entry.level.clone()), None, strength, seed);
        assert!(run.time_ms().is_some(), "{} {strength:?}", entry.id);
    }
}

#[test]
fn a_seed_decides_a_race_and_weak_bots_fall() {
    let entry = Catalog::built_in().get("1-3").unwrap().clone();
    let play = |seed| {
        race(
            &Run::race(entry.level.clone()),
            entry.route.as_ref(),
            Strength::Easy,
            seed,
        )
    };
    assert_eq!(play(1).checksum(), play(1).checksum());
    assert_ne!(play(1).checksum(), play(2).checksum());
    assert!((0..4).any(|seed| play(seed).deaths() > 0));
}

#[test]
fn bots_make_a_jump_that_leaves_four_ticks() {
    let start = Run::race(hole(5));
    for (seed, strength) in (0..).zip(Strength::ALL) {
        for route in [solve(&start), None] {
            assert!(
                race(&start, route.as_ref(), strength, seed)
                    .time_ms()
                    .is_some()
            );
        }
    }
}

#[test]
fn a_bot_ignores_a_route_that_does_not_finish() {
    let into_the_hole = std::iter::repeat_n(Keys::RIGHT, 200).collect();
    assert!(
        race(&Run::race(hole(3)), Some(&into_the_hole), Strength::Hard, 0)
            .time_ms()
            .is_some()
    );
}

#[test]
fn a_bot_recovers_when_its_keys_are_not_the_ones_played() {
    let entry = Catalog::built_in().get("1-2").unwrap().clone();
    let mut run = Run::race(entry.level.clone());
    let mut bot = Bot::new(&run, entry.route.as_ref(), Strength::Hard, 0);
    while !run.is_over() {
        let keys = bot.keys(&run);
        run.step(if (300..330).contains(&run.tick()) {
            Keys::LEFT
        } else {
            keys
        });
    }
    assert!(run.time_ms().is_some());
}

#[test]
fn a_bot_wins_a_campaign() {
    let catalog = Catalog::built_in();
    let course = Course::World(catalog.world(2).map(|entry| entry.level.clone()).collect());
    assert!(
        race(&Run::new(course), None, Strength::Medium, 0)
            .summary()
            .finished
    );
}

#[test]
fn stronger_bots_last_longer_on_an_endless_course() {
    for (strength, seconds) in Strength::ALL.into_iter().zip([8..50, 25..90, 60..260]) {
        for seed in 0..6 {
            let run = race(
                &Run::new(Course::Endless(seed)),
                None,
                strength,
                seed.into(),
            );
            assert!(
                seconds.contains(&(run.tick() / 60)),
                "{strength:?} seed {seed}: tick {}",
                run.tick()
            );
        }
    }
}
