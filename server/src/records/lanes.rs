//! Runs simulations off the async threads, two at a time.

use std::{sync::Arc, time::Instant};

use tokio::{sync::Semaphore, task::spawn_blocking};

use crate::{
    error::{Error, Result},
    limits,
};

/// Long jobs queue only behind each other, so they cannot hold up the usual run.
pub struct Lanes {
    pub short: Lane,
    pub long: Lane,
}

impl Lanes {
    pub fn new() -> Self {
        Self {
            short: Lane::new(limits::PENDING_UPLOADS + limits::PENDING_LIVE_RUNS),
            long: Lane::new(limits::PENDING_LONG_REPLAYS),
        }
    }
}

/// Runs one job at a time, in order.
pub struct Lane {
    queue: Semaphore,
    turn: Arc<Semaphore>,
}

impl Lane {
    fn new(length: usize) -> Self {
        Self {
            queue: Semaphore::new(length),
            turn: Arc::new(Semaphore::new(1)),
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let _place = self
            .queue
            .try_acquire()
            .map_err(|_| Error::unavailable("too many runs are waiting to be replayed"))?;
        let turn = self
            .turn
            .clone()
            .acquire_owned()
            .await
            .map_err(Error::internal)?;
        let job = spawn_blocking(move || {
            let began = Instant::now();
            let outcome = job();
            metrics::histogram!("flagrush_replay_seconds").record(began.elapsed());
            // Held to here, since the job goes on even if its caller has gone.
            drop(turn);
            outcome
        });
        job.await.map_err(Error::internal)?
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn a_full_long_lane_refuses_more_and_leaves_the_short_one_free() {
        let lanes = Lanes::new();
        let long_job = lanes.long.turn.acquire().await.unwrap();
        let queued = (0..=limits::PENDING_LONG_REPLAYS).map(|_| lanes.long.run(|| Ok(())));
        let mut queued: Vec<_> = queued.map(Box::pin).collect();
        let one_more = queued.pop().unwrap();
        for job in &mut queued {
            assert!(futures_util::poll!(job).is_pending());
        }
        assert!(one_more.await.unwrap_err().is_temporary());
        lanes.short.run(|| Ok(())).await.unwrap();

        drop(long_job);
        assert!(join_all(queued).await.iter().all(Result::is_ok));
    }
}
