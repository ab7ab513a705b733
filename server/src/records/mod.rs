//! Turns keys into rows on a board: replays them, and sees that the result reaches the disk.

mod identity;
mod lanes;
mod publish;
mod verify;
mod writer;

use std::{sync::Arc, time::Duration};

use flagrush_shared::{protocol::api::Saved, run::Recording};
use tokio::{
    sync::Semaphore,
    time::{sleep, timeout},
};
use tokio_util::task::TaskTracker;

use self::{lanes::Lanes, writer::Writer};
use crate::{
    error::{Error, Result},
    library::Library,
    limits,
    player::{Name, PlayerKey},
    store::Store,
};

/// The pause between tries while the database is locked or full.
const RETRY_PAUSE: Duration = Duration::from_millis(500);

/// Keys that are said to be a finished run.
pub struct Claim {
    pub player: PlayerKey,
    pub name: Name,
    pub recording: Recording,
    /// Whether a room saw the keys arrive on schedule.
    pub live: bool,
    /// Whether to keep the run even if it is not a best.
    pub share: bool,
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Records(Arc<Inner>);

struct Inner {
    library: Library,
    store: Store,
    lanes: Lanes,
    writer: Writer,
    tasks: TaskTracker,
    /// Apart, so that a flood of uploads cannot crowd out a room's results.
    upload_places: Arc<Semaphore>,
    live_places: Arc<Semaphore>,
}

impl Records {
    /// Each run is one of `tasks` until it is saved or refused.
    pub fn new(library: Library, store: Store, tasks: TaskTracker) -> Self {
        Self(Arc::new(Inner {
            library,
            writer: Writer::spawn(store.clone()),
            store,
            lanes: Lanes::new(),
            tasks,
            upload_places: Arc::new(Semaphore::new(limits::PENDING_UPLOADS)),
            live_places: Arc::new(Semaphore::new(limits::PENDING_LIVE_RUNS)),
        }))
    }

    /// Takes over a finish from a room, at the call and without blocking. The future only tells
    /// whether it reached the disk, and may be dropped.
    pub fn save_live(
        &self,
        player: PlayerKey,
        name: Name,
        recording: Recording,
    ) -> impl Future<Output = Result<()>> + Send + use<> {
        let saved = self.accept(Claim {
            player,
            name,
            recording,
            live: true,
            share: false,
        });
        async { saved.await.map(drop) }
    }

    /// Saves a run from a player, who is waiting for an answer.
    pub async fn upload(&self, claim: Claim) -> Result<Saved> {
        let waited = timeout(limits::SAVE_TIMEOUT, self.accept(claim)).await;
        waited.map_err(|_| {
            Error::unavailable("the run is not saved yet: the server's database is locked or full")
        })?
    }

    fn accept(&self, claim: Claim) -> impl Future<Output = Result<Saved>> + Send + use<> {
        let places = if claim.live {
            &self.0.live_places
        } else {
            &self.0.upload_places
        };
        let task = places.clone().try_acquire_owned().map(|place| {
            let inner = self.0.clone();
            self.0.tasks.spawn(async move {
                metrics::gauge!("flagrush_runs_pending").increment(1);
                let (player, live) = (claim.player, claim.live);
                let saved = inner.save(Arc::new(claim)).await;
                tracing::debug!(player = player.id(), live, ?saved, "run decided");
                metrics::gauge!("flagrush_runs_pending").decrement(1);
                let outcome = if saved.is_ok() { "saved" } else { "refused" };
                metrics::counter!("flagrush_runs_total", "outcome" => outcome).increment(1);
                drop(place);
                saved
            })
        });
        async {
            let task =
                task.map_err(|_| Error::unavailable("too many runs are waiting to be saved"))?;
            task.await.map_err(Error::internal)?
        }
    }
}

impl Inner {
    async fn save(&self, claim: Arc<Claim>) -> Result<Saved> {
        loop {
            match verify::verify(&self.library, &self.lanes, claim.clone()).await {
                Ok(run) => return self.writer.save(run).await,
                // An upload has a sender to try again. A finish in a room has only this.
                Err(error) if error.is_temporary() && claim.live => sleep(RETRY_PAUSE).await,
                Err(error) => return Err(error),
            }
        }
    }
}
