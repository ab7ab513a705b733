use flagrush_shared::course::{Course, Mode, endless};
use flagrush_shared::keys::Tape;
use flagrush_shared::level::Catalog;
use flagrush_shared::protocol::api::Saved;
use flagrush_shared::run::{Run, Spec};

use super::bests::{self, Best, Bests, course_key};
use super::board::Board;
use super::outbox::{self, Answer, Full, Outbox, Parcel, Ticket};

/// A race whose ticket is its time.
fn race(level: &str, time_ms: u32) -> Parcel {
    let keys = format!("level: {level}\n\n{time_ms} R\n");
    Parcel {
        ticket: time_ms,
        board: level.into(),
        figure: Some(time_ms),
        keys,
        ..Parcel::default()
    }
}

fn saved() -> Answer {
    Answer::Saved(Saved {
        run: None,
        time_ms: 1,
        score: 0,
        coins: 0,
        best: true,
        rank: Some(1),
        total: 1,
    })
}

fn outbox_of(parcels: impl IntoIterator<Item = Parcel>) -> Outbox {
    let mut outbox = Outbox::default();
    for parcel in parcels {
        outbox.add(parcel).unwrap();
    }
    outbox
}

fn tickets(outbox: &Outbox) -> Vec<Ticket> {
    outbox
        .parcels()
        .iter()
        .map(|parcel| parcel.ticket)
        .collect()
}

fn next(outbox: &Outbox) -> Option<Ticket> {
    outbox.next().map(|parcel| parcel.ticket)
}

#[test]
fn a_run_is_offered_until_the_server_answers_for_it() {
    let mut outbox = outbox_of([race("a", 1)]);
    outbox.answer(1, Answer::Later);
    assert_eq!(next(&outbox), Some(1));
    outbox.answer(1, saved());
    assert_eq!(next(&outbox), None);
}

#[test]
fn a_run_that_keeps_failing_holds_up_no_other() {
    let mut outbox = outbox_of([race("a", 1), race("b", 2)]);
    outbox.answer(1, Answer::Later);
    assert_eq!(next(&outbox), Some(2));
}

#[test]
fn another_tabs_failure_does_not_unsave_a_run() {
    let mut outbox = outbox_of([race("a", 1)]);
    outbox.answer(1, saved());
    outbox.answer(1, Answer::Later);
    outbox.answer(1, Answer::Refused("no".into()));
    let parcel = outbox.get(1).unwrap();
    assert!(parcel.saved.is_some() && parcel.refusal.is_none());
}

#[test]
fn the_same_run_is_queued_once() {
    let mut outbox = outbox_of([race("a", 1)]);
    assert_eq!(
        outbox.add(Parcel {
            ticket: 9,
            held: true,
            ..race("a", 1)
        }),
        Ok(1)
    );
    assert_eq!((tickets(&outbox), next(&outbox)), (vec![1], Some(1)));
}

#[test]
fn a_refused_run_keeps_its_reason_until_it_is_posted_again() {
    let mut outbox = outbox_of([race("a", 1)]);
    outbox.answer(1, Answer::Refused("a copy".into()));
    assert_eq!(
        (outbox.get(1).unwrap().refusal.as_deref(), next(&outbox)),
        (Some("a copy"), None)
    );
    outbox.post(1);
    assert_eq!(next(&outbox), Some(1));
}

#[test]
fn solo_runs_wait_until_the_player_is_told() {
    let mut outbox = outbox_of([Parcel {
        held: true,
        ..race("a", 1)
    }]);
    assert!(outbox.holds_solo_runs());
    assert_eq!(next(&outbox), None);
    outbox.tell();
    assert!(!outbox.holds_solo_runs());
    assert_eq!(next(&outbox), Some(1));
}

#[test]
fn a_player_who_asks_first_posts_only_the_chosen_run() {
    let mut outbox = outbox_of([1, 2].map(|time| Parcel {
        held: true,
        ..race("a", time)
    }));
    outbox.asks_first = true;
    outbox.tell();
    assert_eq!(next(&outbox), None);
    outbox.post(2);
    outbox.answer(2, saved());
    assert_eq!(next(&outbox), None);
    assert!(outbox.holds_solo_runs());
}

#[test]
fn only_the_best_few_runs_on_a_course_wait() {
    let times = [50, 20, 60, 10, 70, 30];
    assert_eq!(
        tickets(&outbox_of(times.map(|time| race("a", time)))),
        [20, 10, 30]
    );
    let scores = times.map(|score| Parcel {
        scored: true,
        ..race("a", score)
    });
    assert_eq!(tickets(&outbox_of(scores)), [50, 60, 70]);
}

#[test]
fn runs_on_different_versions_of_a_level_do_not_displace_each_other() {
    let on_version = |time| Parcel {
        keys: format!("level: a\nversion: {time}\n\n1 R\n"),
        ..race("a", time)
    };
    assert_eq!(
        tickets(&outbox_of([1, 2, 3, 4, 5].map(on_version))).len(),
        5
    );
}

#[test]
fn a_full_outbox_refuses_the_new_run_and_loses_no_old_one() {
    let mut outbox = outbox_of((0..outbox::UNSENT_RUNS as u32).map(|n| race(&n.to_string(), n)));
    let before = tickets(&outbox);
    assert_eq!(outbox.add(race("more", 1000)), Err(Full));
    assert_eq!(tickets(&outbox), before);

    let huge = Parcel {
        keys: "1 R\n".repeat(outbox::UNSENT_BYTES / 4),
        ..race("b", 2)
    };
    assert_eq!(outbox_of([race("a", 1)]).add(huge), Err(Full));
}

#[test]
fn old_answers_go_and_refusals_last_longest() {
    let mut outbox = outbox_of([
        Parcel {
            held: true,
            ..race("held", 900)
        },
        race("refused", 901),
    ]);
    outbox.answer(901, Answer::Refused("a copy".into()));
    for time in 0..100 {
        outbox.add(race("a", time)).unwrap();
        outbox.answer(time, saved());
    }
    let kept = tickets(&outbox);
    assert_eq!(kept.len(), outbox::ANSWERED_RUNS + 1);
    assert!([900, 901, 99].iter().all(|ticket| kept.contains(ticket)));
}

fn best(course: &str, figure: u32, coins: u32) -> Best {
    Best {
        course: course.into(),
        figure,
        coins,
        distance: 0,
        lasting: false,
    }
}

#[test]
fn bests_rank_as_boards_do() {
    let mut bests = Bests::default();
    let times = [(900, 1), (950, 9), (900, 1), (900, 2), (800, 0)];
    assert_eq!(
        times.map(|(time, coins)| bests.offer(&best("a", time, coins), false)),
        [true, false, false, true, true]
    );
    assert_eq!(
        [500, 400, 600].map(|score| bests.offer(&best("w", score, 0), true)),
        [true, false, true]
    );
    assert_eq!(
        bests
            .all()
            .iter()
            .map(|best| best.figure)
            .collect::<Vec<_>>(),
        [800, 600]
    );
}

#[test]
fn the_oldest_best_makes_room_unless_it_is_lasting() {
    let mut bests = Bests::default();
    bests.offer(
        &Best {
            lasting: true,
            ..best("built-in", 1, 0)
        },
        false,
    );
    for course in 1..bests::COURSES {
        bests.offer(&best(&course.to_string(), 1, 0), false);
    }
    assert!(bests.evict().is_none());
    bests.offer(&best("new", 1, 0), false);
    assert_eq!(bests.evict().unwrap().course, "1");
}

#[test]
fn only_a_run_with_a_result_can_be_a_best() {
    let level = Catalog::built_in().entries()[0].level.clone();
    let idle = Tape::parse("100000 -").unwrap();
    assert!(Best::of(&Run::replay(Course::Level(level.clone()), &idle), true).is_none());
    assert!(Best::of(&Run::replay(Course::World([level].into()), &idle), true).is_some());
    assert!(Best::of(&Run::new(Course::Endless(1)), true).is_none());
    assert!(
        Best::of(&Run::replay(Course::Endless(1), &idle), true)
            .unwrap()
            .distance
            > 0
    );
}

#[test]
fn random_endless_courses_share_a_best_and_days_do_not() {
    let key = |seed| course_key(&Course::Endless(seed));
    assert_eq!(key(endless::random_seed(1)), key(endless::random_seed(2)));
    assert_ne!(key(20_000), key(20_001));
}

#[test]
fn each_run_finds_its_board() {
    let catalog = Catalog::built_in();
    let board = |mode, level: &str, seed| {
        Board::of(
            &Spec {
                mode,
                level: level.into(),
                seed,
                ..Spec::default()
            },
            &catalog,
        )
        .map(|board| board.to_string())
    };
    assert_eq!(board(Mode::Race, "1-3", 0).as_deref(), Some("1-3"));
    assert_eq!(board(Mode::Campaign, "1-1", 0).as_deref(), Some("world-1"));
    assert_eq!(board(Mode::Campaign, "1-2", 0), None);
    assert_eq!(
        board(Mode::Endless, "", 20_000).as_deref(),
        Some("daily-20000")
    );
    assert_eq!(board(Mode::Endless, "", endless::random_seed(7)), None);
}

#[test]
fn board_names_read_back() {
    for board in [
        Board::Level("1-3".into()),
        Board::Level("world-tour".into()),
        Board::World(2),
        Board::Daily(20_000),
    ] {
        assert_eq!(Board::parse(&board.to_string()), board);
    }
}

#[test]
fn recovery_codes_are_read_as_people_type_them() {
    let secret = "00112233445566778899aabbccddeeff";
    for typed in [
        secret,
        " 0011-2233-4455-6677-8899-AABB-CCDD-EEFF\n",
        "OOlI 2233 4455 6677 8899 aabb ccdd eeff",
    ] {
        assert_eq!(super::identity::read_code(typed).as_deref(), Ok(secret));
    }
    assert!(
        super::identity::read_code(&secret[1..])
            .unwrap_err()
            .contains("32 characters")
    );
    assert!(
        super::identity::read_code(&secret.replace('f', "g"))
            .unwrap_err()
            .contains("A to F")
    );
}
