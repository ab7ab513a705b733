//! Plays World 1 cups through the real room with eight simulated players of mixed skill, and prints
//! a JSON line for each set of rules.

mod evening;
mod player;

use std::{sync::Arc, thread};

use clap::Parser;
use evening::Evening;
use flagrush_shared::{
    level::Catalog,
    protocol::{
        Rules,
        time::{Micros, SECOND},
    },
};
use player::Skill;
use serde_json::{Value, json};

const EXPERT: Skill = Skill {
    name: "expert",
    error_ticks: 1.5,
    greed: 0.9,
};
const GOOD: Skill = Skill {
    name: "good",
    error_ticks: 3.0,
    greed: 0.6,
};
const CASUAL: Skill = Skill {
    name: "casual",
    error_ticks: 5.0,
    greed: 0.3,
};
const NOVICE: Skill = Skill {
    name: "novice",
    error_ticks: 8.0,
    greed: 0.1,
};
const PLAYERS: [Skill; 8] = [EXPERT, GOOD, GOOD, CASUAL, CASUAL, CASUAL, NOVICE, NOVICE];

/// Measures how fair and how busy a cup is for a mixed group.
#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 1000)]
    cups: u32,
    /// How many cups one room plays. The first race in a room has no head starts
    #[arg(long, default_value_t = 1)]
    cups_per_room: u32,
    /// How long after a race's results everyone presses Ready. A room waits 12 s at most
    #[arg(long, default_value_t = 3, value_parser = 0..12)]
    ready_seconds: i64,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    races_won: u32,
    cups_won: u32,
    finishes: u32,
    racing: Micros,
}

fn main() {
    let args = &Args::parse();
    thread::scope(|scope| {
        let measures =
            [Rules::Party, Rules::Pro].map(|rules| scope.spawn(move || measure(args, rules)));
        for measure in measures {
            println!("{}", measure.join().expect("a measurement"));
        }
    });
}

fn measure(args: &Args, rules: Rules) -> Value {
    let catalog = Arc::new(Catalog::built_in());
    let open_room = |seed: u32| Evening::new(catalog.clone(), rules, &PLAYERS, seed.into());
    let (mut tallies, mut races, mut cup_time) = ([Tally::default(); 8], 0, 0);
    let mut evening = open_room(0);
    for cup in 0..args.cups {
        if cup.is_multiple_of(args.cups_per_room) {
            evening = open_room(cup);
        }
        let began = evening.now;
        loop {
            let race = evening.race();
            races += 1;
            for ((tally, placement), racing) in
                tallies.iter_mut().zip(race.placements).zip(race.racing)
            {
                tally.races_won += u32::from(placement.place == Some(1));
                tally.finishes += u32::from(placement.crossing_ms().is_some());
                tally.racing += racing;
            }
            if evening.room.view().is_last_round() {
                break;
            }
            evening.wait(args.ready_seconds * SECOND);
        }
        cup_time += evening.now - began;
        let view = evening.room.view();
        for (tally, member) in tallies.iter_mut().zip(&view.members) {
            tally.cups_won += u32::from(view.cup_place(member) == 1);
        }
    }
    let percent = |part: f64, whole: f64| (1000.0 * part / whole).round() / 10.0;
    let each = |share: &dyn Fn(&Tally) -> f64| tallies.iter().map(share).collect::<Vec<_>>();
    let mut racing = each(&|it| percent(it.racing as f64, cup_time as f64));
    racing.sort_by(f64::total_cmp);
    json!({
        "rules": format!("{rules:?}"),
        "players": PLAYERS.map(|skill| skill.name),
        "racesWonPercent": each(&|it| percent(it.races_won.into(), races.into())),
        "cupsWonPercent": each(&|it| percent(it.cups_won.into(), args.cups.into())),
        "finishedPercent": each(&|it| percent(it.finishes.into(), races.into())),
        "medianRacingPercent": percent(racing[3] + racing[4], 200.0),
        "cupSeconds": cup_time / SECOND / i64::from(args.cups),
    })
}
