//! The task that runs one room: it hands the room messages and the time, and carries out what the
//! room asks for.

use std::{panic::AssertUnwindSafe, pin::pin, sync::Arc, time::Duration};

use flagrush_shared::{
    codec,
    level::Entry,
    protocol::{Pick, Refusal, Request, RoomCode, time::Micros},
    room::{LinkId, Output, Room, limits::MAX_ROUNDS},
};
use futures_util::{FutureExt, StreamExt, future::BoxFuture, stream::FuturesUnordered};
use metrics::{counter, histogram};
use tokio::time::{Instant, sleep_until, timeout_at};
use tracing::Instrument;

use super::{
    directory::{Arrival, Arrivals, Directory},
    limits::FAREWELL,
    links::Links,
};
use crate::player::{Name, PlayerKey};

struct Task {
    directory: Arc<Directory>,
    room: Room,
    links: Links,
    /// Where the room's clock stands at 0.
    opened: Instant,
    /// The host's last choice of course, while its published levels are read from the database.
    lookup: FuturesUnordered<BoxFuture<'static, (LinkId, Request, Vec<Entry>)>>,
}

/// Runs a room until it is deserted, the server stops, or it panics, which ends no other room.
pub async fn run(directory: Arc<Directory>, code: RoomCode, mut arrivals: Arrivals) {
    let mut task = Task {
        room: Room::new(directory.catalog.clone(), rand::random()),
        directory,
        links: Links::new(),
        opened: Instant::now(),
        lookup: FuturesUnordered::new(),
    };
    // The code lets anyone in, so logs get a number instead.
    let span = tracing::info_span!("room", id = rand::random::<u32>());
    let serving = AssertUnwindSafe(task.serve(&mut arrivals)).catch_unwind();
    let refusal = serving.instrument(span.clone()).await.unwrap_or_else(|_| {
        tracing::error!(parent: &span, "the room panicked and is closed");
        counter!("flagrush_room_panics_total").increment(1);
        Refusal::Broken
    });
    task.directory.unlist(code);
    drop(arrivals);
    task.say_farewell(refusal).instrument(span).await;
}

impl Task {
    /// Gives what to tell whoever is still there.
    async fn serve(&mut self, arrivals: &mut Arrivals) -> Refusal {
        let shutdown = self.directory.services.shutdown.child_token();
        let mut stopping = pin!(shutdown.cancelled());
        let mut alarm = pin!(sleep_until(self.instant(self.room.next_wake())));
        let lateness = histogram!("flagrush_tick_lateness_seconds");
        let ticks = counter!("flagrush_racer_ticks_total");
        loop {
            tokio::select! {
                // The clock comes first, so that no flood of messages holds it up.
                biased;
                () = &mut alarm => {
                    lateness.record(alarm.deadline().elapsed());
                    ticks.increment(self.room.take_ticks_played());
                    self.links.make_rounds(self.now());
                    self.room.advance(self.now());
                }
                () = &mut stopping => return Refusal::ServerStopping,
                Some(arrival) = arrivals.recv() => self.let_in(*arrival),
                Some((link, request, levels)) = self.lookup.next() => {
                    self.room.offer(levels);
                    self.room.receive(link, request, self.now());
                }
                (link, incoming) = self.links.next() => {
                    let now = self.now();
                    if let Some(request) = self.links.read(link, incoming, now) {
                        self.pass_on(link, request, now);
                    }
                }
            }
            self.carry_out();
            if self.room.is_deserted() && arrivals.is_empty() {
                return Refusal::Idle;
            }
            let wake = self.instant(self.room.next_wake());
            if wake != alarm.deadline() {
                alarm.as_mut().reset(wake);
            }
        }
    }

    fn let_in(
        &mut self,
        Arrival {
            socket,
            player,
            hello,
        }: Arrival,
    ) {
        tracing::debug!(player = PlayerKey(player.0).id(), "joining");
        let link = self.links.add(socket, self.now());
        self.room.join(link, player, hello, self.now());
    }

    fn pass_on(&mut self, link: LinkId, mut request: Request, now: Micros) {
        match &mut request {
            Request::Profile { name, .. } => *name = Name::lossy(name).as_str().to_owned(),
            Request::Choose { picks, .. } if self.room.is_host(link) => {
                self.lookup.clear();
                let ids = self.published_ids(picks);
                if !ids.is_empty() {
                    return self.look_up(link, request, ids);
                }
            }
            _ => {}
        }
        self.room.receive(link, request, now);
    }

    fn published_ids(&self, picks: &[Pick]) -> Vec<String> {
        let published = |pick: &Pick| match pick {
            Pick::Level(id) if self.directory.catalog.get(id).is_none() => Some(id.clone()),
            _ => None,
        };
        picks
            .iter()
            .take(MAX_ROUNDS)
            .filter_map(published)
            .collect()
    }

    /// The room runs on meanwhile. A level that is not found is left out of the choice.
    fn look_up(&mut self, link: LinkId, request: Request, ids: Vec<String>) {
        let library = self.directory.services.library.clone();
        self.lookup.push(Box::pin(async move {
            let mut levels = Vec::new();
            for id in ids {
                if let Ok(known) = library.level(&id).await {
                    levels.push(Entry {
                        id,
                        level: known.level.clone(),
                        route: known.route.clone(),
                        world: None,
                    });
                }
            }
            (link, request, levels)
        }));
    }

    fn carry_out(&mut self) {
        for output in self.room.take_outputs() {
            match output {
                Output::Send { to, frame } => {
                    self.links
                        .send(&to, &codec::encode(&frame).into(), self.now())
                }
                Output::Close { link, refusal } => self.links.close(link, refusal, self.now()),
                Output::Finish {
                    player,
                    name,
                    recording,
                } => {
                    // The run is queued by the call. The page asks for the outcome over HTTP.
                    let records = &self.directory.services.records;
                    drop(records.save_live(PlayerKey(player.0), Name::lossy(&name), recording));
                }
            }
        }
        for link in self.links.take_lost() {
            self.room.disconnect(link, self.now());
        }
    }

    async fn say_farewell(&mut self, refusal: Refusal) {
        self.links.close_all(refusal, self.now());
        let deadline = self.instant(self.now() + FAREWELL);
        while !self.links.is_empty()
            && let Ok((link, incoming)) = timeout_at(deadline, self.links.next()).await
        {
            self.links.read(link, incoming, self.now());
        }
    }

    fn now(&self) -> Micros {
        self.opened.elapsed().as_micros() as Micros
    }

    fn instant(&self, room_time: Micros) -> Instant {
        self.opened + Duration::from_micros(room_time.unsigned_abs())
    }
}
