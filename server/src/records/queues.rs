//! Runs simulations off the async threads, so that nobody's slow jobs hold up another's.

use std::{
    collections::HashMap,
    hash::Hash,
    net::IpAddr,
    sync::{Arc, Mutex, Weak},
    time::Instant,
};

use tokio::{
    sync::{Mutex as Turn, OwnedMutexGuard, Semaphore},
    task::spawn_blocking,
};

use crate::{
    error::{Error, Result},
    limits,
    player::PlayerKey,
};

/// Whom a job is for.
#[derive(Clone, Copy)]
pub struct Sender {
    pub player: PlayerKey,
    /// None for a finish in a room.
    pub address: Option<IpAddr>,
}

/// Each runs one job at a time.
#[derive(Default)]
pub struct JobQueues {
    pub short_replays: FifoQueue,
    pub long_replays: FairQueue,
    /// For routes through levels that are published without one.
    pub searches: FairQueue,
}

/// Runs jobs in order of arrival. Its callers bound how many wait.
#[derive(Default)]
pub struct FifoQueue(Arc<Turn<()>>);

impl FifoQueue {
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.0.clone().lock_owned().await;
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

/// Takes addresses in turn, and the players of each address in turn.
pub struct FairQueue {
    capacity: Semaphore,
    players: KeyedTurns<PlayerKey>,
    addresses: KeyedTurns<Option<IpAddr>>,
    jobs: FifoQueue,
}

impl Default for FairQueue {
    fn default() -> Self {
        Self {
            capacity: Semaphore::new(limits::PENDING_SLOW_JOBS),
            players: KeyedTurns::new(limits::PENDING_SLOW_JOBS_PER_PLAYER),
            addresses: KeyedTurns::new(limits::PENDING_SLOW_JOBS_PER_ADDRESS),
            jobs: FifoQueue::default(),
        }
    }
}

impl FairQueue {
    pub async fn run<T: Send + 'static>(
        &self,
        sender: Sender,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (Ok(_permit), Some(player), Some(address)) = (
            self.capacity.try_acquire(),
            self.players.join(sender.player),
            self.addresses.join(sender.address),
        ) else {
            return Err(Error::unavailable(
                "too many long runs and levels are waiting to be checked",
            ));
        };
        let turns: [OwnedMutexGuard<()>; 2] =
            [player.lock_owned().await, address.lock_owned().await];
        let job = move || {
            let _turns = turns;
            job()
        };
        self.jobs.run(job).await
    }
}

/// A lock for each key, which exists while someone holds it or waits for it.
struct KeyedTurns<K> {
    turns: Mutex<HashMap<K, Weak<Turn<()>>>>,
    max_waiting: usize,
}

impl<K: Hash + Eq> KeyedTurns<K> {
    fn new(max_waiting: usize) -> Self {
        Self {
            turns: Mutex::default(),
            max_waiting,
        }
    }

    fn join(&self, key: K) -> Option<Arc<Turn<()>>> {
        let mut turns = self.turns.lock().expect("nothing here panics");
        turns.retain(|_, turn| turn.strong_count() > 0);
        let entry = turns.entry(key).or_default();
        let turn = entry.upgrade().unwrap_or_default();
        *entry = Arc::downgrade(&turn);
        (Arc::strong_count(&turn) <= self.max_waiting).then_some(turn)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::{future::join_all, poll};

    use super::*;

    /// Queues a job for each `(address, player)` behind a running one. Gives the order in which
    /// they ran, without those that were refused.
    async fn order_of(senders: impl IntoIterator<Item = (u8, u8)>) -> Vec<(u8, u8)> {
        let (queue, order) = (FairQueue::default(), Arc::new(Mutex::new(Vec::new())));
        let running = queue.jobs.0.lock().await;
        let mut waiting = Vec::new();
        for (address, player) in senders {
            let sender = Sender {
                player: PlayerKey([player; 32]),
                address: Some([192, 0, 2, address].into()),
            };
            let order = order.clone();
            let mut job = Box::pin(tokio::task::unconstrained(queue.run(sender, move || {
                order.lock().unwrap().push((address, player));
                Ok(())
            })));
            if poll!(&mut job).is_pending() {
                waiting.push(job);
            }
        }
        drop(running);
        join_all(waiting).await;
        order.lock().unwrap().clone()
    }

    #[tokio::test]
    async fn a_players_backlog_delays_a_neighbour_by_one_job() {
        let order = order_of([(1, 1); 30].into_iter().chain([(1, 2)])).await;
        assert_eq!(
            (order[1], order.len()),
            ((1, 2), limits::PENDING_SLOW_JOBS_PER_PLAYER + 1)
        );
    }

    #[tokio::test]
    async fn an_address_with_many_secrets_delays_another_by_one_job() {
        let order = order_of((0..100).map(|player| (1, player)).chain([(2, 200)])).await;
        assert_eq!(
            (order[1], order.len()),
            ((2, 200), limits::PENDING_SLOW_JOBS_PER_ADDRESS + 1)
        );
    }

    #[tokio::test]
    async fn the_whole_queue_is_bounded() {
        let order = order_of((0..100).map(|sender| (sender, sender))).await;
        assert_eq!(order.len(), limits::PENDING_SLOW_JOBS);
    }
}
