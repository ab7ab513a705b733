//! Random keys on every course: nothing panics, and a snapshot restores a run exactly.

use flagrush_shared::{
    codec,
    course::Course,
    keys::{Keys, Stretch, Tape},
    level::{Catalog, Draft, Tile},
    run::Run,
    sim::MAX_ACTORS,
};
use proptest::{collection::vec, prelude::*, sample::select};

use super::fixture::seeded;

/// Mostly heading right, as players do.
fn tapes() -> impl Strategy<Value = Tape> {
    let keys = prop_oneof![
        40 => (0u8..32).prop_map(|bits| Keys::from(bits).without(Keys::LEFT) | Keys::RIGHT),
        8 => (0u8..32).prop_map(Keys::from),
        1 => Just(Keys::BACK),
    ];
    vec(
        (1u32..25, keys).prop_map(|(ticks, keys)| Stretch { ticks, keys }),
        120,
    )
    .prop_map(Tape::from)
}

/// Plays the tape twice over: straight through, and through the wire before every tick.
fn check(course: &Course, tape: &Tape) {
    let mut straight = Run::new(course.clone());
    let mut rewound = straight.clone();
    for keys in tape.iter() {
        let snapshot = codec::decode(&codec::encode(&rewound.snapshot())).unwrap();
        rewound = Run::restore(course.clone(), snapshot).unwrap();
        rewound.step_with_events(keys, &mut Vec::new());
        straight.step(keys);
        assert_eq!(rewound.snapshot(), straight.snapshot());
        assert!(straight.actors().len() <= MAX_ACTORS + 1);
    }
    assert_eq!(rewound.checksum(), straight.checksum());
}

/// Any tiles anywhere, with those that the checks object to taken out again.
fn jumbles() -> impl Strategy<Value = Option<Course>> {
    let scatter = vec((2usize..38, 6usize..15, select(Tile::ALL)), 10..90);
    (scatter, select(&flagrush_shared::level::Style::ALL[..])).prop_map(|(scatter, style)| {
        let mut draft = Draft {
            style,
            ..Draft::blank(44)
        };
        let columns = &mut draft.areas[0].columns;
        columns
            .iter_mut()
            .for_each(|column| column[13] = Tile::Ground);
        (columns[0][12], columns[42][0]) = (Tile::Start, Tile::Pole);
        scatter
            .into_iter()
            .for_each(|(column, row, tile)| columns[column][row] = tile);
        (columns[2][13], columns[3][13]) = (Tile::Entrance, Tile::Link1);
        (columns[20][13], columns[21][13]) = (Tile::Exit, Tile::Link1);
        for _ in 0..4 {
            match draft.check() {
                Ok(level) => return Some(Course::Level(level.into())),
                Err(faults) => (faults.iter().filter_map(|fault| fault.cell)).for_each(|cell| {
                    draft.areas[0].columns[cell.column as usize][cell.row as usize] = Tile::Sky;
                }),
            }
        }
        None
    })
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn on_every_built_in_course(tape in tapes(), seed: u32) {
        let catalog = Catalog::built_in();
        for entry in catalog.entries() {
            check(&Course::Level(entry.level.clone()), &tape);
        }
        for world in catalog.worlds() {
            check(&Course::World(catalog.world(world).map(|e| e.level.clone()).collect()), &tape);
        }
        check(&Course::Endless(seed), &tape);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn on_a_jumble_of_every_tile(course in jumbles(), tape in tapes()) {
        prop_assume!(course.is_some());
        check(&course.unwrap(), &tape);
    }
}
