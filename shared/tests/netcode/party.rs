//! Party rules in a room: gates, the early end, awards and votes.

use flagrush_shared::{
    course::{Course, Mode},
    keys::{Keys, Tape},
    protocol::{
        AwardKind, ClientMessage, CourseChoice, Phase, RaceResult, Rules, time::MILLISECOND,
    },
    room::limits::{EXTENSION_TICKS, MAX_EXTENSIONS, PARTY_GRACE_TICKS},
    run::Run,
    search::Strength,
};

use super::{
    page::Net,
    world::{World, dash, entry, offline, route},
};

fn party(nets: &[Net], levels: &[&str]) -> World {
    let mut world = World::new(3, nets);
    world.forge_rules(Rules::Party);
    world.choose(levels, false);
    world
}

fn tape(text: &str) -> Tape {
    Tape::parse(text).unwrap()
}

#[test]
fn the_slower_racer_gets_a_head_start_and_places_go_by_the_line() {
    let mut world = party(&[Net::steady(20), Net::steady(300)], &["dash"; 3]);
    world.start(&[dash(0), dash(120)]);
    assert!(world.results().iter().all(|it| it.gate_ms == 0));

    world.start(&[dash(0), dash(60)]);
    let results = world.results();
    assert!((1500..=1600).contains(&results[0].gate_ms) && results[1].gate_ms == 0);
    assert_eq!(
        [results[0].result, results[1].result],
        [0, 60].map(|wait| offline("dash", &dash(wait)))
    );
    assert_eq!(world.places(), [2, 1]);
    // What is stored is each one's own run, as an ordinary race.
    let (_, last) = world.stored.last().unwrap();
    assert_eq!((last.spec.mode, last.tape.at(0)), (Mode::Race, Keys::RIGHT));

    world.restart();
    world.await_phase(Phase::Lobby);
    world.start(&[dash(0), dash(90)]);
    assert!((1100..=1200).contains(&world.results()[0].gate_ms));
    let members = &world.room.view().members;
    assert_eq!(
        members.iter().map(|it| it.cups_won).collect::<Vec<_>>(),
        [1, 0]
    );
    let award = members[0].award.unwrap();
    assert_eq!((award.kind, award.figure), (AwardKind::MostWins, 2));
    assert!(members[1].award.is_some());
}

#[test]
fn the_same_keys_give_the_same_time_at_any_lag_with_gates_and_bubbles() {
    let clumsy = tape("9000 R");
    let alone = Run::replay(Course::party(entry("1-1").level.clone()), &clumsy);
    assert!(alone.bubbles() > 0);
    let jittery = Net {
        jitter: 80 * MILLISECOND,
        ..Net::steady(350)
    };
    let mut world = party(
        &[Net::steady(0), Net::steady(150), jittery],
        &["dash", "1-1"],
    );
    world.start(&[dash(0), dash(30), dash(60)]);
    world.results();
    world.start(&vec![clumsy; 3]);
    world.await_tick(0, 700);
    world.stall(1, 1900 * MILLISECOND);
    let results = world.results();
    let time_ms = alone.time_ms().unwrap();
    assert!(
        results
            .iter()
            .all(|it| it.result == RaceResult::Finished { time_ms })
    );
    assert!(results.is_sorted_by(|a, b| a.gate_ms > b.gate_ms));
    assert!(world.pages.iter().all(|page| page.session.corrections == 0));
    assert_eq!(world.stored.len(), 3, "a helped run reaches no board");
}

#[test]
fn the_race_ends_fifteen_seconds_after_the_winner_and_the_rest_score_by_distance() {
    let mut world = party(&[Net::steady(60); 4], &["1-1", "1-1"]);
    world.start(&[route("1-1"), tape("60 R"), tape("100 R"), Tape::default()]);
    let points: Vec<u8> = world.results().iter().map(|it| it.points).collect();
    assert_eq!(points, [15, 10, 12, 0]);
    assert_eq!(
        world.pages[0].race().cut_off,
        Some(route("1-1").ticks() + PARTY_GRACE_TICKS)
    );
}

#[test]
fn the_race_waits_a_little_for_someone_who_is_about_to_finish() {
    let mut world = party(&[Net::steady(200); 3], &["dash"]);
    world.start(&[dash(0), tape("150 R\n1000 -\n200 R"), tape("150 R")]);
    let results = world.results();
    assert!(results[1].crossing_ms().unwrap() > results[0].crossing_ms().unwrap() + 15_000);
    let winner_ticks = world.pages[0].own().run_tick();
    let longest = winner_ticks + PARTY_GRACE_TICKS + MAX_EXTENSIONS * EXTENSION_TICKS;
    assert_eq!(world.pages[0].race().cut_off, Some(longest));
}

#[test]
fn a_late_jump_is_the_punctual_one_to_the_room_and_causes_no_correction() {
    let mut run = Run::race(entry("1-1").level.clone());
    while run.racer().body.grounded || run.tick() == 0 {
        run.step(Keys::RIGHT);
    }
    let jump_after = |ticks: u32| tape(&format!("{ticks} R\n1 RJ\n{} R", 70 - ticks));
    let mut world = party(
        &[
            Net::steady(0),
            Net::steady(40),
            Net::steady(300),
            Net::steady(40),
        ],
        &["1-1"],
    );
    // Heartbeats fall inside some of these windows.
    world.start(&[0, 1, 4, 5].map(|late| jump_after(run.tick() - 1 + late)));
    world.await_tick(0, 400);
    let x = |index: usize| {
        world
            .room
            .timeline(world.pages[index].seat())
            .unwrap()
            .tape()
            .unwrap()
            .at(run.tick() - 1)
    };
    assert_eq!(
        [0, 1, 2, 3].map(|index| x(index).has(Keys::JUMP)),
        [true, true, true, false]
    );
    for page in &world.pages[..3] {
        let jumps = page
            .events
            .iter()
            .filter(|it| it.kind == flagrush_shared::sim::EventKind::Jumped);
        assert_eq!((page.session.corrections, jumps.count()), (0, 1));
    }
}

#[test]
fn an_open_evening_races_what_most_people_vote_for_and_keeps_the_points() {
    let mut world = party(&[Net::steady(60); 3], &["dash"]);
    world.send(
        0,
        ClientMessage::Choose {
            choices: vec![CourseChoice::Vote],
            time_attack: false,
        },
    );
    for round in 1..=2 {
        let ballot = world.room.view().ballot.clone();
        assert_eq!(ballot.len(), 3);
        for (page, vote) in [0, 2, 2].into_iter().enumerate() {
            world.send(page, ClientMessage::Vote(vote));
        }
        world.start(&[tape("20000 R"), tape("30 R"), tape("40 R")]);
        assert_eq!(world.pages[1].race().course_name(), ballot[2].name);
        world.results();
        assert_eq!(world.points()[0], 15 * round);
        assert!(world.room.view().ballot.iter().all(|it| *it != ballot[2]));
    }
}

#[test]
fn names_and_looks_are_told_apart_and_a_bot_gives_up_its_look() {
    let mut world = party(&[Net::steady(0); 3], &["dash"]);
    world.send(0, ClientMessage::AddBot(Strength::Easy));
    let bots_look = world.room.view().members[3].look;
    for (page, name, look) in [(0, "Sam", 0), (1, "sam", 0), (2, "Sam", bots_look)] {
        world.send(
            page,
            ClientMessage::Profile {
                name: name.into(),
                look,
            },
        );
    }
    let members = &world.room.view().members;
    let labels: Vec<_> = members.iter().map(|it| it.label()).collect();
    assert_eq!(labels, ["Sam", "sam (2)", "Sam (3)", "Sprocket"]);
    assert_eq!(
        members.iter().map(|it| it.look).collect::<Vec<_>>()[..3],
        [0, 1, bots_look]
    );
    assert!(members[..3].iter().all(|it| it.look != members[3].look));
}

#[test]
fn a_race_that_everyone_sits_out_of_ends() {
    let mut world = party(&[Net::steady(60)], &["1-1"]);
    world.start(&[Tape::default()]);
    world.send(0, ClientMessage::SitOut(true));
    world.run_for(2000 * MILLISECOND);
    assert_eq!(world.room.view().phase, Phase::Results);
}
