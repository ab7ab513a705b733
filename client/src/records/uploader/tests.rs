use super::*;
use crate::records::account::Account;
use crate::records::queue::tests::{race, saved_as};
use crate::records::queue::{PendingRun, UploadQueue};

/// An uploader with its state and a clock.
struct Page {
    uploader: Uploader,
    state: RecordsState,
    now_ms: f64,
}

impl Page {
    /// Ada's page, whose name has been checked on this visit.
    fn new(registration: Registration) -> Self {
        let player = Player {
            secret: "ada".into(),
            name: "Ada".into(),
            look: 0,
        };
        let account = Account {
            has_seen_notice: true,
            registration,
            ..Account::default()
        };
        Self {
            uploader: Uploader {
                is_name_current: true,
                ..Uploader::new(1)
            },
            state: RecordsState {
                player,
                account,
                queue: UploadQueue::default(),
            },
            now_ms: 0.0,
        }
    }

    fn finish_run(&mut self, ticket: Ticket) {
        let held = self.state.account.holds_solo_runs();
        self.state
            .queue
            .add(PendingRun {
                held,
                ..race("a", ticket)
            })
            .unwrap();
    }

    fn poll(&mut self) -> Next {
        self.uploader.poll(&self.state, self.now_ms)
    }

    /// Waits out any delay, and gives the request that is then sent.
    fn send(&mut self) -> Request {
        match self.poll() {
            Next::Send(request) => request,
            Next::WaitMs(delay_ms) => {
                self.now_ms += f64::from(delay_ms);
                self.send()
            }
            Next::Idle => panic!("nothing to send"),
        }
    }

    fn upload(&mut self) -> (Ticket, NewRun) {
        match self.send() {
            Request::Upload { ticket, body } => (ticket, body),
            other => panic!("sent {other:?}"),
        }
    }

    fn answer(&mut self, answer: Answer) -> Option<String> {
        self.uploader
            .finish(&mut self.state, Ok(answer), self.now_ms)
    }

    fn fail(&mut self, error: RequestError) -> Option<String> {
        self.uploader
            .finish(&mut self.state, Err(error), self.now_ms)
    }
}

fn refused(status: u16) -> RequestError {
    RequestError::refused(status, "no")
}

#[test]
fn a_run_is_sent_with_growing_delays_until_it_is_answered() {
    let mut page = Page::new(Registration::Registered);
    page.finish_run(1);
    page.upload();
    assert_eq!(page.poll(), Next::Idle, "one request at a time");
    for ceiling_ms in [
        2000.0, 4000.0, 8000.0, 16_000.0, 32_000.0, 60_000.0, 60_000.0,
    ] {
        let failed_ms = page.now_ms;
        page.fail(RequestError::Unreachable);
        page.upload();
        assert!((ceiling_ms / 2.0..=ceiling_ms + 1.0).contains(&(page.now_ms - failed_ms)));
    }
    page.answer(Answer::Saved(saved_as("Ada")));
    assert_eq!(page.poll(), Next::Idle);
}

#[test]
fn retry_after_delays_new_runs_too_and_a_failing_run_blocks_no_other() {
    let mut page = Page::new(Registration::Registered);
    page.finish_run(1);
    page.upload();
    page.fail(RequestError::Refused {
        status: 503,
        message: "locked".into(),
        retry_after_ms: Some(30_000),
    });
    page.finish_run(2);
    assert_eq!(page.uploader.delay_reason(), Some("locked"));
    assert_eq!(page.upload().0, 2);
    assert!(page.now_ms >= 30_000.0);
    page.fail(refused(500));
    assert_eq!(page.upload().0, 1);
}

#[test]
fn a_run_never_renames_and_its_answer_brings_another_devices_rename() {
    let mut page = Page::new(Registration::New);
    page.finish_run(1);
    let (_, first) = page.upload();
    assert_eq!((first.name, first.name_if_new), (None, Some("Ada".into())));
    page.answer(Answer::Saved(saved_as("Ada")));
    page.finish_run(2);
    assert_eq!(page.upload().1.name, None);
    page.answer(Answer::Saved(saved_as("Grace")));
    assert_eq!(
        (page.state.player.name.clone(), page.poll()),
        ("Grace".into(), Next::Idle)
    );
}

#[test]
fn a_name_typed_during_a_request_wins_over_its_answer() {
    let mut page = Page::new(Registration::Registered);
    page.finish_run(1);
    page.upload();
    page.state.rename("Bea".into());
    page.answer(Answer::Saved(saved_as("Ada")));
    assert_eq!(page.send(), Request::Rename { name: "Bea".into() });
    page.state.rename("Cat".into());
    page.answer(Answer::Name("Bea".into()));
    assert_eq!(page.send(), Request::Rename { name: "Cat".into() });
    page.answer(Answer::Name("Cat".into()));
    assert_eq!(
        (page.state.player.name.clone(), page.poll()),
        ("Cat".into(), Next::Idle)
    );
}

#[test]
fn a_refused_rename_is_undone_and_explained() {
    let mut page = Page::new(Registration::Registered);
    page.state.rename("Bea".into());
    page.send();
    assert_eq!(
        page.fail(refused(409)).unwrap(),
        "Your name was not changed: no."
    );
    assert_eq!(
        (page.state.player.name.clone(), page.poll()),
        ("Ada".into(), Next::Idle)
    );
}

#[test]
fn solo_runs_wait_until_the_notice_has_been_seen() {
    let mut page = Page::new(Registration::New);
    page.state.account.has_seen_notice = false;
    page.uploader.check_name();
    page.finish_run(1);
    assert_eq!(page.poll(), Next::Idle);
    page.state.acknowledge_notice();
    assert_eq!(page.upload().0, 1);
}

#[test]
fn a_player_who_asks_first_posts_only_the_chosen_run() {
    let mut page = Page::new(Registration::New);
    (
        page.state.account.has_seen_notice,
        page.state.account.asks_first,
    ) = (false, true);
    page.finish_run(1);
    page.finish_run(2);
    page.state.post(2);
    assert_eq!(page.upload().0, 2);
    page.answer(Answer::Saved(saved_as("Ada")));
    assert_eq!(page.poll(), Next::Idle);
}

#[test]
fn a_player_deleted_elsewhere_is_created_again_only_by_pressing_post() {
    let mut page = Page::new(Registration::Registered);
    page.finish_run(1);
    page.upload();
    page.fail(refused(PLAYER_DELETED));
    page.state.acknowledge_notice();
    page.finish_run(2);
    assert_eq!(page.poll(), Next::Idle);
    page.state.post(2);
    assert_eq!(page.send(), Request::Register { name: "Ada".into() });
    page.answer(Answer::Name("Ada".into()));
    assert_eq!(page.upload().0, 2);
    page.answer(Answer::Saved(saved_as("Ada")));
    assert_eq!(page.poll(), Next::Idle);
}

#[test]
fn a_player_whom_the_server_has_lost_is_registered_again_when_needed() {
    let mut page = Page::new(Registration::Registered);
    page.uploader.check_name();
    assert_eq!(page.send(), Request::FetchName);
    page.fail(refused(NOT_FOUND));
    assert_eq!(
        (page.state.account.registration, page.poll()),
        (Registration::New, Next::Idle)
    );
}

#[test]
fn a_deletion_follows_the_upload_in_flight_and_is_sent_until_confirmed() {
    let mut page = Page::new(Registration::Registered);
    page.finish_run(1);
    page.upload();
    page.state.player = Player {
        secret: "new".into(),
        name: "Sly Fox".into(),
        look: 0,
    };
    page.state.account = Account {
        pending_deletion: Some("ada".into()),
        ..Account::default()
    };
    page.state.queue = UploadQueue::default();
    assert_eq!(page.poll(), Next::Idle);
    page.answer(Answer::Saved(saved_as("Ada")));
    assert_eq!(
        page.state.account.registration,
        Registration::New,
        "that answer was Ada's"
    );

    let deletion = Request::Delete {
        secret: "ada".into(),
    };
    assert_eq!(page.send(), deletion);
    assert_eq!(page.fail(RequestError::Unreachable), None);
    assert_eq!(page.send(), deletion);
    assert!(page.answer(Answer::Done).unwrap().starts_with("Deleted"));
    assert_eq!(page.poll(), Next::Idle);
}

#[test]
fn a_restore_is_reported_only_once_every_best_has_been_fetched() {
    let mut page = Page::new(Registration::Registered);
    page.state.account.is_restoring = true;
    assert_eq!(page.send(), Request::ListBests);
    assert_eq!(
        page.answer(Answer::BetterRuns(vec!["a".into(), "b".into()])),
        None
    );
    page.send();
    assert_eq!(page.answer(Answer::Done), None);
    page.send();
    assert_eq!(page.fail(refused(429)), None);
    assert_eq!(page.send(), Request::FetchBest { run: "b".into() });
    assert!(page.answer(Answer::Done).is_some());
    assert_eq!(
        (page.state.account.is_restoring, page.poll()),
        (false, Next::Idle)
    );
}
