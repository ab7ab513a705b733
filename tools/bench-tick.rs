//! Times one tick of the simulation, and prints a JSON line of nanoseconds per tick.

use std::{hint::black_box, sync::Arc, time::Instant};

use anyhow::{Result, anyhow, ensure};
use flagrush_shared::{
    keys::{Keys, Tape},
    level::{Catalog, Draft, MAX_COLUMNS, Tile},
    run::Run,
};

const AWAKE: usize = 20;
const ROUNDS: usize = 200;

/// The racer stands safe behind a wall, with walkers penned just beyond it and sleepers far off.
fn pen(sleepers: usize) -> Result<Run> {
    let mut draft = Draft::blank(MAX_COLUMNS);
    let columns = &mut draft.areas[0].columns;
    for column in columns.iter_mut() {
        (column[13], column[10]) = (Tile::Ground, Tile::Stone);
    }
    (columns[0][12], columns[MAX_COLUMNS - 1][0]) = (Tile::Start, Tile::Pole);
    for row in [9, 12] {
        (columns[2][row], columns[24][row]) = (Tile::Stone, Tile::Stone);
        (0..AWAKE / 2).for_each(|walker| columns[4 + 2 * walker][row] = Tile::Walker);
    }
    (0..sleepers).for_each(|sleeper| columns[60 + 3 * sleeper][12] = Tile::Walker);
    let level = draft.check().map_err(|faults| anyhow!("{}", faults[0]))?;
    Ok(Run::race(Arc::new(level)))
}

/// The median over many plays of the tape, and the run that it leaves.
fn nanoseconds_per_tick(start: &Run, tape: &Tape) -> (u128, Run) {
    let mut run = start.clone();
    let mut times = [0; ROUNDS].map(|_| {
        run = start.clone();
        let began = Instant::now();
        tape.iter().for_each(|keys| run.step(black_box(keys)));
        began.elapsed().as_nanos() / u128::from(tape.ticks())
    });
    times.sort_unstable();
    (times[ROUNDS / 2], run)
}

fn main() -> Result<()> {
    let mut figures = serde_json::Map::new();
    let waiting = Tape::from_iter([Keys::NONE; 2000]);
    for sleepers in [0, 500] {
        let (time, run) = nanoseconds_per_tick(&pen(sleepers)?, &waiting);
        ensure!(
            run.actors().len() == AWAKE && run.deaths() == 0,
            "the pen did not hold"
        );
        figures.insert(
            format!("{AWAKE} awake, {sleepers} asleep"),
            (time as u64).into(),
        );
    }
    for entry in Catalog::built_in().entries() {
        if let Some(route) = &entry.route {
            let (time, _) = nanoseconds_per_tick(&Run::race(entry.level.clone()), route);
            figures.insert(entry.id.clone(), (time as u64).into());
        }
    }
    println!("{}", serde_json::Value::Object(figures));
    Ok(())
}
