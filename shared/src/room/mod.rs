//! A room: its seats, its lobby, and the races and cups that are run in it.
//!
//! [`Room`] is a plain struct. It is handed messages and the time, and leaves [`Output`]s to be
//! carried out. The server wraps a task round it, the page runs one for racing bots offline, and
//! tests drive it on a fake clock.

mod entrant;
mod flow;
mod judge;
mod lane;
pub mod limits;
mod outbox;
mod race;
mod requests;
mod seats;
mod venue;

use std::sync::Arc;

use rand_pcg::Pcg32;

use crate::{
    level::{Catalog, Entry},
    protocol::{
        Format, News, RaceId, SeatId, View,
        time::{BEAT, FRAME_WAIT, Micros},
    },
};
pub use lane::Lane;
use outbox::Bulletin;
pub use outbox::{LinkId, Output, PlayerId};
use race::Race;
use seats::Guest;
use venue::{Booking, Site};

pub struct Room {
    catalog: Arc<Catalog>,
    /// Levels from outside the catalog that the host may pick.
    offered: Vec<Entry>,
    random: Pcg32,

    /// The public state. It is sent whole whenever it differs from `published`.
    view: View,
    published: View,
    /// The private side of each member who is not a bot.
    guests: Vec<Guest>,
    banned: Vec<PlayerId>,
    bookings: Vec<Booking>,
    /// There always is one: in the lobby it is the warm-up.
    race: Race,
    /// When the results go up, once the race is decided.
    results_due: Option<Micros>,
    last_activity: Micros,

    news: Bulletin,
    frame_due: Option<Micros>,
    beat_due: Micros,
    outputs: Vec<Output>,
}

impl Room {
    /// An empty lobby, set for the first world's cup. The room's clock starts at 0.
    pub fn new(catalog: Arc<Catalog>, seed: u64) -> Room {
        let cup = catalog.world(1).cloned().map(Booking::Level).collect();
        let mut room = Room {
            catalog,
            offered: Vec::new(),
            random: Pcg32::new(seed, 0),
            view: View::default(),
            published: View::default(),
            guests: Vec::new(),
            banned: Vec::new(),
            bookings: Vec::new(),
            race: Race::new(RaceId(seed as u8), Format::WarmUp, Site::yard(), 0),
            results_due: None,
            last_activity: 0,
            news: Bulletin::default(),
            frame_due: None,
            beat_due: BEAT,
            outputs: Vec::new(),
        };
        room.book(cup, false);
        room
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// A racer as the room has played them so far.
    pub fn lane(&self, seat: SeatId) -> Option<&Lane> {
        let mut lanes = self.race.entrants.iter().map(|entrant| &entrant.lane);
        lanes.find(|lane| lane.seat() == seat)
    }

    /// The ticks that have been simulated since this was last asked, over all racers.
    pub fn take_ticks_played(&mut self) -> u64 {
        std::mem::take(&mut self.race.ticks_played)
    }

    /// Whether nobody is here, and no seat is being kept for anyone.
    pub fn is_deserted(&self) -> bool {
        self.guests.is_empty()
    }

    /// When to call [`advance`](Self::advance). Any other call may bring it forward.
    pub fn next_wake(&self) -> Micros {
        let due = [self.frame_due, self.results_due, self.view.deadline];
        due.into_iter().flatten().fold(self.beat_due, Micros::min)
    }

    /// Plays every tick that has fallen due, however many, and sends what there is to say.
    pub fn advance(&mut self, now: Micros) {
        self.race.play(now, &mut self.news);
        self.pass_on_finishes();
        self.watch_seats(now);
        self.move_on(now);
        self.send_frame(now);
        self.send_states();
        self.frame_due = self.race.has_keys_coming().then_some(now + FRAME_WAIT);
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    /// The first piece of news starts the wait, and whatever comes during it shares the frame. So
    /// a quiet room sends little, and no news is ever held for longer than [`FRAME_WAIT`].
    fn plan_frame(&mut self, now: Micros) {
        self.frame_due.get_or_insert(now + FRAME_WAIT);
    }

    fn send_frame(&mut self, now: Micros) {
        // A beat that is nearly due rides along, rather than cost a message of its own.
        if now + 2 * FRAME_WAIT >= self.beat_due {
            self.beat_due = now + BEAT;
            self.news.push(News::Checks(self.race.checks()));
        }
        if self.view != self.published {
            self.published = self.view.clone();
            self.news.push(News::View(self.view.clone()));
        }
        if !self.news.is_empty() {
            let listeners = self.guests.iter().filter(|guest| guest.is_welcomed);
            let to = listeners.filter_map(|guest| guest.link).collect();
            self.outputs.push(Output::Send {
                to,
                frame: self.news.take(),
            });
        }
    }

    /// Full states go out straight after a frame, so that each takes up exactly where the shared
    /// stream of changes stands.
    fn send_states(&mut self) {
        for guest in &mut self.guests {
            let Some(link) = guest.link else { continue };
            let (reader, owed) = (Some(guest.seat), std::mem::take(&mut guest.owed));
            let mut frame = Vec::new();
            if std::mem::replace(&mut guest.is_welcomed, true) {
                frame.extend(
                    owed.iter()
                        .filter_map(|&seat| self.race.lane_news(seat, reader)),
                );
            } else {
                frame.extend([News::Welcome(guest.seat), News::View(self.view.clone())]);
                frame.extend(self.race.describe(reader));
            }
            if !frame.is_empty() {
                self.outputs.push(Output::Send {
                    to: vec![link],
                    frame,
                });
            }
        }
    }

    fn pass_on_finishes(&mut self) {
        for (seat, recording) in std::mem::take(&mut self.race.finishes) {
            let guest = self.guests.iter().find(|guest| guest.seat == seat);
            if let (Some(guest), Some(member)) = (guest, self.view.member(seat)) {
                let (player, name) = (guest.player, member.name.clone());
                self.outputs.push(Output::Finish {
                    player,
                    name,
                    recording,
                });
            }
        }
    }
}
