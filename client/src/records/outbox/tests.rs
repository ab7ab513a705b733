use super::*;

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
        name: String::new(),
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
    let mut outbox = outbox_of((0..UNSENT_RUNS as u32).map(|n| race(&n.to_string(), n)));
    let before = tickets(&outbox);
    assert_eq!(outbox.add(race("more", 1000)), Err(Full));
    assert_eq!(tickets(&outbox), before);

    let huge = Parcel {
        keys: "1 R\n".repeat(UNSENT_BYTES / 4),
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
    assert_eq!(kept.len(), ANSWERED_RUNS + 1);
    assert!([900, 901, 99].iter().all(|ticket| kept.contains(ticket)));
}
