//! What holds for every track. Each check runs on a few seeds, and on 1,000 of each grade as a sweep.

use std::{fmt::Debug, ops::Range, sync::Arc, time::Instant};

use flagrush_shared::{
    course::{Course, Footholds},
    keys::Keys,
    level::{Cell, Level, TILE, Tile},
    run::Run,
    search::{self, Bot, Route, Strength},
    track::{Grade, TrackId},
};

use super::{roads, slack::Mistimed};

/// Prints the least, the median and the most of a figure for each grade, and gives them.
fn measure<T: Ord + Copy + Debug>(
    what: &str,
    seeds: Range<u32>,
    figure: impl Fn(TrackId) -> T,
) -> [[T; 3]; 3] {
    Grade::ALL.map(|grade| {
        let ids = seeds.clone().map(|seed| TrackId { grade, seed });
        let mut figures: Vec<T> = ids.map(&figure).collect();
        figures.sort();
        let spread = [0, figures.len() / 2, figures.len() - 1].map(|at| figures[at]);
        println!("{what}, {grade:?}: {spread:?}");
        spread
    })
}

fn each(seeds: Range<u32>, check: impl Fn(TrackId) -> Vec<String>) {
    let ids = seeds.flat_map(|seed| Grade::ALL.map(|grade| TrackId { grade, seed }));
    let faults: Vec<_> = ids.flat_map(check).collect();
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults.join("\n")
    );
}

/// The track, and the pieces from `first` to `last` column.
fn describe(id: TrackId, first: i32, last: i32) -> String {
    let within = id.placements().into_iter().filter(|it| {
        it.first_column as i32 <= last && (it.first_column + it.piece.columns.len()) as i32 > first
    });
    let names: Vec<_> = within.map(|it| it.piece.name).collect();
    format!("{id} from column {first}: {}", names.join(" "))
}

fn route(id: TrackId) -> Route {
    let entry = id.entry();
    let played = |keys| Route::played(&Run::race(entry.level), keys);
    (entry.route.and_then(played)).unwrap_or_else(|| panic!("{id} has no route"))
}

fn without_coins(level: &Level) -> Arc<Level> {
    let mut draft = level.to_draft();
    let tiles = draft.areas[0].columns.as_flattened_mut();
    (tiles.iter_mut().filter(|it| **it == Tile::Coin)).for_each(|it| *it = Tile::Sky);
    Arc::new(draft.check().unwrap())
}

/// Each leg is tried from rest, and has to end a little past the next checkpoint.
fn forgives_mistimed_jumps(seeds: Range<u32>) {
    each(seeds, |id| {
        let (level, mut faults) = (id.level(), Vec::new());
        let checkpoints = level.checkpoints.iter().map(|it| (it.x(), it.y()));
        let starts: Vec<_> = [level.start].into_iter().chain(checkpoints).collect();
        let cases = [
            (without_coins(&level), 0),
            (level.clone(), 10),
            (level.clone(), 20),
        ];
        for (leg, &(x, y)) in starts.iter().enumerate() {
            let goal_x = starts
                .get(leg + 1)
                .map_or(level.finish_x(), |it| it.0 + 8 * TILE);
            for (level, coins) in &cases {
                let run =
                    Run::starting_at(Course::Level(level.clone()), 0, x, y).with_coins(*coins);
                if !Mistimed::gets_through(&run, goal_x, id.grade.slack_ticks(), &|_| true) {
                    let place = describe(id, (x / TILE) as i32, (goal_x / TILE) as i32);
                    faults.push(format!("{place}, with {coins} coins"));
                }
            }
        }
        faults
    });
}

fn takes_about_thirty_seconds(seeds: Range<u32>) {
    let times = measure("route in ms", seeds.clone(), |id| {
        (route(id).time_ms, id.seed)
    });
    assert!(
        times
            .iter()
            .all(|[least, _, most]| least.0 >= 25_000 && most.0 <= 35_000)
    );
    let legs = measure("longest leg in ticks", seeds.clone(), |id| {
        let (mut run, mut legs) = (Run::race(id.level()), [0; 5]);
        for keys in route(id).keys.iter() {
            legs[run.checkpoints_taken()] += 1;
            run.step(keys);
        }
        legs.into_iter().max().unwrap()
    });
    assert!(legs.iter().all(|[.., most]| *most <= 10 * 60));
    measure("entry in µs", seeds, |id| {
        let began = Instant::now();
        id.entry();
        began.elapsed().as_micros()
    });
}

fn rewards_the_high_road(seeds: Range<u32>) {
    let gains = measure("high road's gain in permille", seeds, |id| {
        let placements = id.placements();
        let keeps_low = |run: &Run| roads::keeps_low(run, &placements);
        let low_ms = roads::best_ms(&Run::race(id.level()), &keeps_low);
        1000 - route(id).time_ms * 1000 / low_ms.unwrap_or_else(|| panic!("{id} has no low road"))
    });
    assert!(
        gains
            .iter()
            .all(|[least, median, _]| *least >= 80 && (120..=180).contains(median))
    );
}

fn punishes_holding_right_and_jump(seeds: Range<u32>) {
    let finishers = std::cell::Cell::new(0);
    let percents = measure("holding's percent of the route", seeds, |id| {
        let mut run = Run::race(id.level());
        while !run.is_over() {
            run.step(Keys::RIGHT | Keys::JUMP);
        }
        finishers.set(finishers.get() + u32::from(run.time_ms().is_some()));
        (run.time_ms()).map_or(u32::MAX, |ms| ms * 100 / route(id).time_ms)
    });
    println!("holding finished {} tracks", finishers.get());
    assert!(percents.iter().all(|[least, ..]| *least >= 130));
}

/// The level up to each checkpoint, with a flagpole there, and then the whole of it.
fn prefixes(level: &Arc<Level>) -> Vec<Arc<Level>> {
    let prefix = |checkpoint: &Cell| {
        let mut draft = level.to_draft();
        let columns = &mut draft.areas[0].columns;
        columns.truncate(checkpoint.column as usize + 2);
        columns[checkpoint.column as usize][checkpoint.row as usize] = Tile::Pole;
        Arc::new(draft.check().unwrap())
    };
    (level.checkpoints.iter().map(prefix))
        .chain([level.clone()])
        .collect()
}

/// Level ground is tried from its right end, where the run-up is least, as far as the next
/// checkpoint, from which the rest is known to be possible.
fn has_no_stranded_foothold(seeds: Range<u32>) {
    each(seeds, |id| {
        let level = id.level();
        let (footholds, prefixes) = (Footholds::of(&level), prefixes(&level));
        let cells: Vec<_> = footholds.all().iter().map(|it| it.cell).collect();
        let mut faults = Vec::new();
        for pair in cells
            .windows(2)
            .filter(|it| it[1].column - it[0].column > 40)
        {
            faults.push(describe(id, pair[0].column, pair[1].column) + " has no foothold");
        }
        for cell in footholds
            .all()
            .iter()
            .filter(|it| it.run_up == 0)
            .map(|it| it.cell)
        {
            let prefix = prefixes
                .iter()
                .find(|it| it.pole_column > cell.column)
                .unwrap();
            let run = Run::starting_at(Course::Level(prefix.clone()), 0, cell.x(), cell.y());
            if search::solve(&run).is_none() {
                faults.push(describe(id, cell.column, cell.column));
            }
        }
        faults
    });
}

fn is_finished_by_bots(seeds: Range<u32>) {
    for strength in Strength::ALL {
        measure(&format!("{strength:?} bot in ms"), seeds.clone(), |id| {
            let entry = id.entry();
            let mut run = Run::race(entry.level);
            let mut bot = Bot::new(&run, entry.route.as_ref(), strength, id.seed.into());
            while !run.is_over() {
                run.step(bot.keys(&run));
            }
            run.time_ms()
                .unwrap_or_else(|| panic!("{strength:?} did not finish {id}"))
        });
    }
}

macro_rules! quick_and_sweep {
    ($($check:ident: $few:literal, $many:literal;)*) => {$(
        mod $check {
            #[test]
            fn on_a_few_seeds() {
                super::$check(0..$few);
            }

            #[test]
            #[ignore = "a sweep"]
            fn sweep() {
                super::$check(0..$many);
            }
        }
    )*};
}

quick_and_sweep! {
    forgives_mistimed_jumps: 5, 1000;
    takes_about_thirty_seconds: 10, 1000;
    rewards_the_high_road: 10, 1000;
    punishes_holding_right_and_jump: 10, 1000;
    has_no_stranded_foothold: 1, 1000;
    is_finished_by_bots: 1, 30;
}

#[test]
#[ignore = "a sweep"]
fn the_route_is_near_what_a_wide_search_finds() {
    let permilles = measure("route's permille of a beam's", 0..10, |id| {
        let beam = search::fastest(&Run::race(id.level()), 300, |_| true).unwrap();
        route(id).time_ms * 1000 / beam.time_ms
    });
    assert!(permilles.iter().all(|[.., most]| *most <= 1030));
}
