use super::*;

/// A race whose ticket is its time.
pub fn race(level: &str, time_ms: u32) -> PendingRun {
    PendingRun {
        ticket: time_ms,
        board: level.into(),
        result: Some(time_ms),
        keys: format!("level: {level}\n\n{time_ms} R\n"),
        ..PendingRun::default()
    }
}

pub fn saved_as(name: &str) -> Saved {
    Saved {
        run: None,
        name: name.into(),
        time_ms: 1,
        score: 0,
        coins: 0,
        best: true,
        rank: Some(1),
        total: 1,
    }
}

fn queue_of(runs: impl IntoIterator<Item = PendingRun>) -> UploadQueue {
    let mut queue = UploadQueue::default();
    for run in runs {
        queue.add(run).unwrap();
    }
    queue
}

fn tickets(queue: &UploadQueue) -> Vec<Ticket> {
    queue.runs().iter().map(|run| run.ticket).collect()
}

fn due(queue: &UploadQueue) -> Vec<Ticket> {
    queue.due().map(|run| run.ticket).collect()
}

#[test]
fn two_tabs_that_read_the_same_queue_keep_each_others_writes() {
    let before = queue_of([race("a", 1), race("b", 2)]);
    let (mut first, mut second) = (before.clone(), before.clone());
    first.answer(1, Ok(saved_as("Ada")));
    first.add(race("c", 3)).unwrap();
    second.remove(2);
    second.add(race("d", 4)).unwrap();

    let mut stored = before.runs().to_vec();
    for write in [&first, &second]
        .into_iter()
        .flat_map(|tab| tab.writes_since(&before))
    {
        match write {
            Write::Remove(ticket) => stored.retain(|run| run.ticket != ticket),
            Write::Put(new) => {
                stored.retain(|run| run.ticket != new.ticket);
                stored.push(new.clone());
            }
        }
    }
    let merged = UploadQueue::new(stored);
    assert_eq!(
        (tickets(&merged), due(&merged)),
        (vec![4, 1, 3], vec![4, 3])
    );
}

#[test]
fn another_tabs_refusal_does_not_unsave_a_run() {
    let mut queue = queue_of([race("a", 1)]);
    queue.answer(1, Ok(saved_as("Ada")));
    queue.answer(1, Err("no".into()));
    let run = queue.get(1).unwrap();
    assert!(run.saved.is_some() && run.refusal.is_none());
}

#[test]
fn the_same_run_is_queued_once() {
    let mut queue = queue_of([race("a", 1)]);
    assert_eq!(
        queue.add(PendingRun {
            ticket: 9,
            held: true,
            ..race("a", 1)
        }),
        Ok(1)
    );
    assert_eq!((tickets(&queue), due(&queue)), (vec![1], vec![1]));
}

#[test]
fn a_refused_run_keeps_its_reason_until_it_is_released() {
    let mut queue = queue_of([race("a", 1)]);
    queue.answer(1, Err("a copy".into()));
    assert_eq!(
        (queue.get(1).unwrap().refusal.as_deref(), due(&queue)),
        (Some("a copy"), vec![])
    );
    queue.release(1);
    assert_eq!(due(&queue), [1]);
}

#[test]
fn only_the_best_few_runs_on_a_course_wait() {
    let times = [50, 20, 60, 10, 70, 30];
    assert_eq!(
        tickets(&queue_of(times.map(|time| race("a", time)))),
        [20, 10, 30]
    );
    let scores = times.map(|score| PendingRun {
        scored: true,
        ..race("a", score)
    });
    assert_eq!(tickets(&queue_of(scores)), [50, 60, 70]);
}

#[test]
fn among_equal_times_the_run_with_fewest_coins_is_dropped() {
    let with_coins = |coins| PendingRun {
        result: Some(900),
        coins,
        ..race("a", coins)
    };
    assert_eq!(tickets(&queue_of([2, 1, 3, 4].map(with_coins))), [2, 3, 4]);
}

#[test]
fn runs_on_different_versions_of_a_level_do_not_displace_each_other() {
    let on_version = |time| PendingRun {
        keys: format!("level: a\nversion: {time}\n\n1 R\n"),
        ..race("a", time)
    };
    assert_eq!(tickets(&queue_of([1, 2, 3, 4, 5].map(on_version))).len(), 5);
}

#[test]
fn a_full_queue_refuses_the_new_run_and_loses_no_old_one() {
    let mut queue = queue_of((0..UNSENT_RUNS as u32).map(|n| race(&n.to_string(), n)));
    let before = tickets(&queue);
    assert_eq!(queue.add(race("more", 1000)), Err(QueueFull));
    assert_eq!(tickets(&queue), before);

    let huge = PendingRun {
        keys: "1 R\n".repeat(UNSENT_BYTES / 4),
        ..race("b", 2)
    };
    assert_eq!(queue_of([race("a", 1)]).add(huge), Err(QueueFull));
}

#[test]
fn old_answers_go_and_refusals_last_longest() {
    let mut queue = queue_of([
        PendingRun {
            held: true,
            ..race("held", 900)
        },
        race("refused", 901),
    ]);
    queue.answer(901, Err("a copy".into()));
    for time in 0..100 {
        queue.add(race("a", time)).unwrap();
        queue.answer(time, Ok(saved_as("Ada")));
    }
    let kept = tickets(&queue);
    assert_eq!(kept.len(), ANSWERED_RUNS + 1);
    assert!([900, 901, 99].iter().all(|ticket| kept.contains(ticket)));
}
