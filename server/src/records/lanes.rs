//! Runs simulations off the async threads, two at a time.

use std::{sync::Arc, time::Instant};

use flagrush_shared::keys::Tape;
use tokio::{sync::Semaphore, task::spawn_blocking};

use crate::{
    error::{Error, Result},
    limits,
};

/// Long jobs queue only behind each other, so they cannot hold up the usual run.
#[derive(Clone, Copy)]
pub enum Lane {
    Short,
    Long,
}

impl Lane {
    pub fn for_replay(tape: &Tape) -> Self {
        if tape.ticks() <= limits::SHORT_RUN_TICKS {
            Self::Short
        } else {
            Self::Long
        }
    }
}

pub struct Lanes([Arc<Semaphore>; 2]);

impl Lanes {
    pub fn new() -> Self {
        Self([(); 2].map(|()| Arc::new(Semaphore::new(1))))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.0[lane as usize]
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
