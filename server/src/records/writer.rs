//! Writes runs in order, many to a commit, for however long the database takes to let it.

use std::time::Duration;

use flagrush_shared::protocol::api::Saved;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep, timeout_at},
};

use super::RETRY_PAUSE;
use crate::{
    error::{Error, Result},
    store::{Store, Submission},
};

const RUNS_PER_COMMIT: usize = 64;
/// How long a finish in a room, which nobody waits for, waits for others to share its commit.
const GATHERING: Duration = Duration::from_millis(250);

struct Job {
    run: Submission,
    answer: oneshot::Sender<Result<Saved>>,
}

pub struct Writer(mpsc::Sender<Job>);

impl Writer {
    pub fn spawn(store: Store) -> Self {
        let (sender, mut receiver) = mpsc::channel(RUNS_PER_COMMIT);
        tokio::spawn(async move {
            let mut jobs = Vec::new();
            while receiver.recv_many(&mut jobs, RUNS_PER_COMMIT).await > 0 {
                gather(&mut receiver, &mut jobs).await;
                let answers = commit(&store, &jobs).await;
                for (job, answer) in jobs.drain(..).zip(answers) {
                    _ = job.answer.send(answer);
                }
            }
        });
        Self(sender)
    }

    /// Returns once the run is on disk, or refused.
    pub async fn save(&self, run: Submission) -> Result<Saved> {
        let (answer, answered) = oneshot::channel();
        self.0
            .send(Job { run, answer })
            .await
            .map_err(Error::internal)?;
        answered.await.map_err(Error::internal)?
    }
}

async fn gather(receiver: &mut mpsc::Receiver<Job>, jobs: &mut Vec<Job>) {
    let deadline = Instant::now() + GATHERING;
    while jobs.len() < RUNS_PER_COMMIT
        && jobs.iter().all(|job| job.run.live)
        && let Ok(Some(job)) = timeout_at(deadline, receiver.recv()).await
    {
        jobs.push(job);
    }
}

async fn commit(store: &Store, jobs: &[Job]) -> Vec<Result<Saved>> {
    let runs: Vec<_> = jobs.iter().map(|job| &job.run).collect();
    loop {
        let began = Instant::now();
        match store.save_runs(&runs).await {
            Ok(answers) => {
                metrics::histogram!("flagrush_database_write_seconds").record(began.elapsed());
                return answers;
            }
            Err(error) if error.is_temporary() => sleep(RETRY_PAUSE).await,
            Err(error) => return vec![Err(error); runs.len()],
        }
    }
}
