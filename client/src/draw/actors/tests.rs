use super::{boss, clips, portrait};
use flagrush_shared::course::{Course, endless::random_seed};
use flagrush_shared::keys::Keys;
use flagrush_shared::level::{Level, Tile};
use flagrush_shared::run::Run;
use flagrush_shared::sim::{Action, Actor, Kind};
use std::sync::Arc;

/// A campaign, so that it has an extra life, of one flat level whose lowest rows are these.
fn level(style: &str, rows: &[&str]) -> Course {
    let row = |start: &str, fill: &str| format!("{start}{}\n", fill.repeat(70 - start.len()));
    let mut text = format!("name: Test\ntime: 300\nstyle: {style}\n\n");
    text += &row(&format!("{}|", ".".repeat(66)), ".").repeat(13 - rows.len());
    text.extend(rows.iter().map(|start| row(start, ".")));
    text += &row("", "#").repeat(2);
    Course::World(Arc::new([Arc::new(Level::parse(&text).unwrap())]))
}

/// Mashes keys, mostly to the right, and shows `watch` every actor on every tick.
fn play_randomly(course: Course, seed: u32, watch: &mut dyn FnMut(&Actor, u32)) {
    let mut run = Run::new(course);
    for tick in 0..1500 {
        let dice = (seed * 1000 + tick / 9)
            .wrapping_pow(3)
            .wrapping_mul(0x9e37_79b9)
            >> 24;
        let way = [Keys::RIGHT, Keys::RIGHT, Keys::LEFT, Keys::NONE][dice as usize % 4];
        let jump = if dice & 12 == 0 {
            Keys::JUMP
        } else {
            Keys::NONE
        };
        let attack = if dice & 16 == 0 {
            Keys::ATTACK
        } else {
            Keys::NONE
        };
        run.step(way | jump | attack);
        if run.is_over() {
            return;
        }
        for actor in run.actors() {
            watch(actor, run.tick());
        }
    }
}

#[test]
fn everything_that_happens_in_play_has_a_picture() {
    let creatures = [
        "..GEEZL.....",
        "...............f...........",
        ".................p.........",
        ".................<>...f....",
        ".S........w..s.h.[]..s..w..h...",
    ];
    let monsters = [
        "..............m....g",
        "",
        "",
        ".S..........z...k...........B",
    ];
    let mut seen = Vec::new();
    let mut watch = |actor: &Actor, tick: u32| {
        let (kind, action) = (actor.kind, actor.action);
        if kind != Kind::Boss && !matches!(action, Action::Hidden | Action::Gone) {
            assert!(clips::frame(actor, tick).is_some(), "{kind:?} {action:?}");
            if !seen.contains(&(kind, action)) {
                seen.push((kind, action));
            }
        }
    };
    for seed in 0..60 {
        play_randomly(level("classic", &creatures), seed, &mut watch);
        play_randomly(level("hunter", &monsters), seed, &mut watch);
    }
    // Only an endless course squashes a shelled walker, and few random runs last until they meet one.
    for seed in 0..2000 {
        play_randomly(Course::Endless(random_seed(seed)), seed, &mut watch);
    }
    // This shows that the random runs are wild enough to prove something.
    let mut unseen: Vec<_> = clips::CLIPS.iter().map(|clip| (clip.0, clip.1)).collect();
    unseen.retain(|pair| !seen.contains(pair));
    assert_eq!(unseen, []);
}

#[test]
fn walkers_that_woke_at_different_times_keep_in_step() {
    for start in [
        ".S..........................w...w",
        ".S..........................s...s",
    ] {
        let mut run = Run::new(level("classic", &[start]));
        let mut frames = Vec::new();
        for _ in 0..90 {
            run.step(Keys::RIGHT);
            if let [first, second] = run.actors() {
                assert_ne!(first.age, second.age);
                let frame = clips::frame(first, run.tick());
                assert!(frame == clips::frame(second, run.tick()));
                if !frames.contains(&frame) {
                    frames.push(frame);
                }
            }
        }
        assert_eq!(frames.len(), 4, "a whole cycle is seen");
    }
}

fn foes() -> impl Iterator<Item = Actor> {
    let cell = Run::new(level("classic", &[".S"])).area().cell(0, 0);
    Tile::ALL
        .iter()
        .filter_map(move |&tile| Actor::starting_on(tile, cell))
}

#[test]
fn a_foe_looks_larger_than_its_hit_box() {
    for Actor { kind, .. } in foes().filter(|foe| foe.kind != Kind::Boss) {
        let ((width, height), (box_width, box_height)) = (portrait(kind).size(), kind.size_px());
        assert!(i64::from(2 * width) > box_width, "{kind:?}");
        assert!(i64::from(2 * height) > box_height, "{kind:?}");
    }
}

#[test]
fn each_of_the_boss_s_moves_has_its_own_tell_even_under_the_whip() {
    let resting = foes().find(|foe| foe.kind == Kind::Boss).unwrap();
    let mut poses = vec![boss::pose(&resting)];
    for attacks in 0..3 {
        let mut telling = Actor { attacks, ..resting };
        (telling.action, telling.age) = (Action::Tell, 12);
        let pose = boss::pose(&telling);
        assert!(!poses.contains(&pose));
        telling.flinch_ticks = Kind::Boss.flinch_ticks();
        assert!(pose == boss::pose(&telling));
        poses.push(pose);
    }
}
