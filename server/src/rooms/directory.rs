//! Which rooms are open, and who may open or look for one.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use axum::extract::ws::WebSocket;
use flagrush_shared::{
    level::Catalog,
    protocol::{Hello, Intent, Refusal, RoomCode},
    room::PlayerId,
};
use tokio::sync::mpsc;

use super::{
    Services,
    limits::{GUESSES_PER_ADDRESS, ROOMS, ROOMS_PER_ADDRESS, WAITING_ARRIVALS},
    task,
};
use crate::limits::Limiter;

/// A socket that has said hello, on its way to its room.
pub struct Arrival {
    pub socket: WebSocket,
    pub player: PlayerId,
    pub hello: Hello,
}

pub type Arrivals = mpsc::Receiver<Box<Arrival>>;

pub struct Directory {
    pub services: Services,
    pub catalog: Arc<Catalog>,
    guesses: Limiter<IpAddr>,
    book: Mutex<Book>,
}

#[derive(Default)]
struct Book {
    rooms: HashMap<RoomCode, Listing>,
    /// Addresses that are out of guesses, and until when. They are refused good codes too, or a
    /// refusal would itself answer the guess.
    barred: HashMap<IpAddr, Instant>,
}

struct Listing {
    arrivals: mpsc::Sender<Box<Arrival>>,
    opened_from: IpAddr,
}

impl Directory {
    pub fn new(services: Services) -> Self {
        Self {
            catalog: Arc::new(services.library.catalog().clone()),
            services,
            guesses: Limiter::new(GUESSES_PER_ADDRESS),
            book: Mutex::default(),
        }
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Hands a socket to its room, opening the room if that is what it came for.
    pub fn admit(
        self: &Arc<Self>,
        code: RoomCode,
        address: IpAddr,
        arrival: Box<Arrival>,
    ) -> Result<(), (Box<Arrival>, Refusal)> {
        let mut book = self.book();
        match self.find(&mut book, code, address, arrival.hello.intent) {
            Ok(listing) => (listing.arrivals.try_send(arrival))
                .map_err(|error| (error.into_inner(), Refusal::TooFast)),
            Err(refusal) => Err((arrival, refusal)),
        }
    }

    fn find<'a>(
        self: &Arc<Self>,
        book: &'a mut Book,
        code: RoomCode,
        address: IpAddr,
        intent: Intent,
    ) -> Result<&'a Listing, Refusal> {
        let now = Instant::now();
        if self.services.shutdown.is_cancelled() {
            return Err(Refusal::ServerStopping);
        } else if book.barred.get(&address).is_some_and(|&until| now < until) {
            return Err(Refusal::TooManyGuesses);
        } else if book.rooms.contains_key(&code) {
            return Ok(&book.rooms[&code]);
        }
        if let Err(wait) = self.guesses.check(&address) {
            book.barred.retain(|_, &mut until| now < until);
            book.barred.insert(address, now + wait);
            return Err(Refusal::TooManyGuesses);
        }
        let from_there = book
            .rooms
            .values()
            .filter(|room| room.opened_from == address);
        if intent == Intent::Join {
            return Err(Refusal::NoSuchRoom);
        } else if book.rooms.len() >= ROOMS {
            return Err(Refusal::ServerFull);
        } else if !address.is_loopback() && from_there.count() >= ROOMS_PER_ADDRESS {
            return Err(Refusal::TooManyRooms);
        }
        let (arrivals, waiting) = mpsc::channel(WAITING_ARRIVALS);
        self.services
            .tasks
            .spawn(task::run(self.clone(), code, waiting));
        metrics::gauge!("flagrush_rooms").increment(1);
        Ok(book.rooms.entry(code).or_insert(Listing {
            arrivals,
            opened_from: address,
        }))
    }

    /// Takes a room off the list. Whoever is still on their way to it finds the socket closed, and
    /// their page tries again.
    pub fn unlist(&self, code: RoomCode) {
        self.book().rooms.remove(&code);
        metrics::gauge!("flagrush_rooms").decrement(1);
    }
}
