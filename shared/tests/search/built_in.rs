//! What is promised of the levels that come with the game.

use std::sync::Arc;

use flagrush_shared::{
    course::Course,
    keys::Keys,
    level::{Catalog, CatalogEntry, Level, Style, Tile},
    run::Run,
    search::{Route, fastest, solve},
    sim::{EventKind, feel::RESPAWN_TICKS},
};

use super::checked;

/// Wide enough to come within a percent of the stored routes.
const BEAM_WIDTH: u16 = 200;

fn world(number: u8) -> Vec<CatalogEntry> {
    Catalog::built_in().world(number).cloned().collect()
}

fn best(entry: &CatalogEntry) -> Route {
    let keys = entry
        .route
        .clone()
        .expect("every built-in level has a route");
    Route::played(&Run::race(entry.level.clone()), keys)
        .unwrap_or_else(|| panic!("the stored route of {} does not finish", entry.id))
}

/// The level's main area alone, with some tiles changed.
fn altered(level: &Level, change: fn(Tile) -> Tile) -> Arc<Level> {
    let mut draft = level.to_draft();
    draft.areas.truncate(1);
    for tile in draft.areas[0].columns.as_flattened_mut() {
        *tile = change(*tile);
    }
    Arc::new(Level::parse(&draft.to_text()).unwrap())
}

fn without_pipes_or_power_ups(tile: Tile) -> Tile {
    match tile {
        Tile::Entrance | Tile::Exit => Tile::MouthLeft,
        _ if tile.link().is_some() => Tile::MouthRight,
        Tile::GrowBlock | Tile::EmberBlock | Tile::CometBlock => Tile::Spent,
        Tile::Spring => Tile::Stone,
        _ => tile,
    }
}

#[track_caller]
fn assert_margin(entry: &CatalogEntry, other: &str, other_ms: u32) {
    let best_ms = best(entry).time_ms;
    let id = &entry.id;
    assert!(
        best_ms * 100 <= other_ms * 95,
        "{id}: best {best_ms} ms, {other} {other_ms} ms"
    );
}

#[test]
fn world_1_has_the_stated_sizes() {
    let facts = |entry: &CatalogEntry| {
        let level = &entry.level;
        let (columns, coins) = (level.main().columns.len(), level.count(Tile::CoinBlock));
        format!(
            "{} {} {columns} {coins} {}",
            entry.id, level.name, level.time
        )
    };
    assert_eq!(
        world(1).iter().map(facts).collect::<Vec<_>>(),
        [
            "1-1 Overworld 130 13 300",
            "1-2 Pipe Valley 150 12 300",
            "1-3 Sky Steps 160 8 350",
            "1-4 Brick Fortress 170 15 350",
            "1-5 The Long Run 200 21 400",
        ]
    );
}

/// No notes also means that some run bumped each coin block.
#[test]
fn every_level_is_finishable_and_within_the_design_limits() {
    for entry in Catalog::built_in().entries() {
        let check = checked(&entry.level);
        assert!(check.route().is_some(), "{}", entry.id);
        assert_eq!(check.notes(), [], "{}", entry.id);
        assert!(entry.level.checkpoints.len() >= 2, "{}", entry.id);
    }
}

#[test]
fn every_level_can_be_finished_without_coin_speed_from_the_start_and_each_checkpoint() {
    for entry in Catalog::built_in().entries() {
        let checkpoints = entry
            .level
            .checkpoints
            .iter()
            .map(|cell| (cell.x(), cell.y()));
        for (x, y) in checkpoints.chain([entry.level.start]) {
            let run = Run::starting_at(Course::World([entry.level.clone()].into()), 0, x, y);
            assert!(solve(&run).is_some(), "{} from x {x}", entry.id);
        }
    }
}

#[test]
fn every_level_can_be_finished_with_coin_speed_after_a_fall_at_each_checkpoint() {
    for entry in Catalog::built_in().entries() {
        let mut run = Run::race(entry.level.clone());
        for keys in best(entry).keys.iter() {
            let taken = run.checkpoints_taken();
            run.step(keys);
            if run.checkpoints_taken() > taken {
                let mut fallen = run.clone();
                fallen.step(Keys::BACK);
                (0..RESPAWN_TICKS).for_each(|_| fallen.step(Keys::NONE));
                assert!(fallen.coins() > 0 && fallen.deaths() == 1, "{}", entry.id);
                assert!(
                    solve(&fallen).is_some(),
                    "{} from checkpoint {taken}",
                    entry.id
                );
            }
        }
    }
}

#[test]
fn no_floor_is_a_trap() {
    for entry in Catalog::built_in().entries() {
        let course = Course::World([entry.level.clone()].into());
        for (cell, _) in entry.level.cells().filter(|&(_, tile)| tile == Tile::Sky) {
            let area = &entry.level.areas[usize::from(cell.area)];
            let is_floor = |column| {
                area.tile(column, cell.row + 1).is_solid()
                    && !area.tile(column, cell.row).is_solid()
            };
            // The left end of each stretch of floor stands for the rest of it.
            if is_floor(cell.column)
                && !is_floor(cell.column - 1)
                && cell.column < entry.level.pole_column - 2
            {
                let run = Run::starting_at(course.clone(), cell.area, cell.x(), cell.y());
                assert!(solve(&run).is_some(), "{} from {cell:?}", entry.id);
            }
        }
    }
}

#[test]
fn stored_routes_never_die_and_tap_only_when_it_acts() {
    for entry in Catalog::built_in().entries() {
        let mut run = Run::race(entry.level.clone());
        for keys in best(entry).keys.iter() {
            let mut events = Vec::new();
            run.step_with_events(keys, &mut events);
            let happened = |kind| events.iter().any(|event| event.kind == kind);
            let at = format!("{} on tick {}", entry.id, run.tick());
            assert_eq!(keys.has(Keys::JUMP), happened(EventKind::Jumped), "{at}");
            if entry.level.style == Style::Hunter {
                assert_eq!(keys.has(Keys::ATTACK), happened(EventKind::Swung), "{at}");
            }
            assert!(!keys.has(Keys::BACK), "{at}");
            assert!(!(keys.has(Keys::LEFT) && keys.has(Keys::RIGHT)), "{at}");
        }
        assert_eq!(run.deaths(), 0, "{}", entry.id);
    }
}

#[test]
fn coins_win_world_1_by_five_percent() {
    for entry in world(1) {
        let coinless = altered(&entry.level, |tile| {
            if tile == Tile::CoinBlock {
                Tile::Spent
            } else {
                tile
            }
        });
        let route = fastest(&Run::race(coinless), BEAM_WIDTH, |_| true).unwrap();
        assert_margin(&entry, "coinless", route.time_ms);
    }
}

#[test]
fn holding_right_and_jump_loses_by_five_percent() {
    for entry in Catalog::built_in().entries() {
        let mut run = Run::race(entry.level.clone());
        while !run.is_over() {
            run.step(Keys::RIGHT | Keys::JUMP);
        }
        assert_margin(entry, "hopping", run.time_ms().unwrap_or(u32::MAX / 100));
        if entry.id == "1-1" {
            assert!(
                run.time_ms().is_some(),
                "the first level forgives even that"
            );
        }
    }
}

#[test]
fn world_2_has_a_safe_way_that_needs_no_power_up_and_is_slower() {
    for entry in world(2) {
        let plain = altered(&entry.level, without_pipes_or_power_ups);
        assert!(
            solve(&Run::new(Course::World([plain.clone()].into()))).is_some(),
            "{}",
            entry.id
        );
        let route = fastest(&Run::race(plain), BEAM_WIDTH, |_| true).unwrap();
        assert_margin(&entry, "the safe way", route.time_ms);
    }
}

#[test]
fn world_3_is_won_with_the_whip() {
    for entry in world(3) {
        assert!(
            best(&entry).keys.iter().any(|keys| keys.has(Keys::ATTACK)),
            "{}",
            entry.id
        );
        let unarmed = |run: &Run| run.racer().swing().is_none();
        match fastest(&Run::race(entry.level.clone()), BEAM_WIDTH, unarmed) {
            Some(route) => assert_margin(&entry, "dodging or soaking up hits", route.time_ms),
            None => assert!(entry.level.boss.is_some(), "only a boss bars the way"),
        }
    }
}

#[test]
fn every_campaign_can_be_won_without_losing_a_life() {
    assert_eq!([1, 2, 3].map(|number| world(number).len()), [5, 3, 3]);
    for number in 1..=3 {
        let course = Course::World(world(number).into_iter().map(|entry| entry.level).collect());
        let run = Run::replay(course.clone(), &solve(&Run::new(course)).unwrap());
        assert!(
            run.summary().finished && run.deaths() == 0,
            "world {number}"
        );
    }
}
