//! A page's side of a room: the clock, its own racer, and the rivals.
//!
//! [`Session`] is a plain struct, like the room. It is handed frames, keys and the local time, and
//! leaves [`Request`]s to be sent. The page, the load generator and the tests all drive this one.

mod clock;
mod field;
mod link;
mod news;
mod own;
mod replica;
mod rival;

use std::sync::Arc;

use crate::{
    keys::{Keys, Tape},
    level::Catalog,
    protocol::{
        Format, Hello, Intent, Member, Phase, Refusal, Request, SeatId, VERSION, View,
        time::{MILLISECOND, Micros},
    },
    run::Run,
    sim::Event,
};
use clock::Clock;
pub use field::Field;
pub use link::Health;
use link::Link;
pub use replica::Replica;
pub use rival::Rival;

/// Checking a rival replays a second of their run, so a crowd's checks are spread over many frames.
const CHECK_SPACING: Micros = 3 * MILLISECOND;

/// Something that a screen may want to react to.
pub enum Notice {
    /// The view, a verdict or the line-up has changed.
    Changed,
    NewRace,
    /// Somebody has come in.
    Arrival,
    Emote {
        seat: SeatId,
        emote: u8,
    },
    /// The player's best finish of this race so far. Its last keys are among the requests.
    Finished {
        run: Box<Run>,
        tape: Tape,
    },
}

pub struct Session {
    catalog: Arc<Catalog>,
    hello: Hello,
    link: Link,
    clock: Clock,
    updated: Micros,
    requests: Vec<Request>,

    /// The player's seat, once the room has given one.
    pub seat: Option<SeatId>,
    pub view: View,
    pub field: Option<Field>,
    /// Why the last socket was closed, until another is welcomed.
    pub refusal: Option<Refusal>,
    /// Whether any socket has closed, or failed to open.
    pub has_failed: bool,
    /// How often the room has changed the player's own racer.
    pub corrections: u32,

    /// Whose `events` are gathered, if not the player's own.
    pub watched: Option<SeatId>,
    /// A load generator saves itself the rivals, which only a screen needs.
    pub ignores_rivals: bool,
    /// For the caller to take. Each event comes once, however often its tick is replayed.
    pub events: Vec<Event>,
    /// For the caller to take.
    pub notices: Vec<Notice>,
}

impl Session {
    pub fn new(
        catalog: Arc<Catalog>,
        intent: Intent,
        secret: String,
        name: String,
        look: u8,
    ) -> Session {
        Session {
            catalog,
            hello: Hello {
                version: VERSION,
                intent,
                secret,
                name,
                look,
            },
            link: Link::default(),
            clock: Clock::default(),
            updated: 0,
            requests: Vec::new(),
            seat: None,
            view: View::default(),
            field: None,
            refusal: None,
            has_failed: false,
            corrections: 0,
            watched: None,
            ignores_rivals: false,
            events: Vec::new(),
            notices: Vec::new(),
        }
    }

    /// Whether to drop the socket, if there is one, and open another now.
    pub fn wants_socket(&mut self, now: Micros) -> bool {
        self.refusal.is_none_or(Refusal::is_temporary) && self.link.take_attempt(now)
    }

    /// A socket has opened. Gives the message to send on it before any other.
    pub fn opened(&mut self, now: Micros) -> Hello {
        self.link.is_open = true;
        self.clock.restart_pings(now);
        if let Some(Field { own: Some(own), .. }) = &mut self.field {
            own.resend();
        }
        self.hello.clone()
    }

    /// The socket has closed, or could not be opened. The player's racer runs on meanwhile.
    pub fn closed(&mut self, refusal: Option<Refusal>, now: Micros) {
        self.link.close(now);
        self.has_failed = true;
        self.refusal = refusal.or(self.refusal);
        self.notices.push(Notice::Changed);
    }

    /// Queues a request. Without a socket it waits for the next.
    pub fn ask(&mut self, request: Request) {
        if let Request::Profile { name, look } = &request {
            (self.hello.name, self.hello.look) = (name.clone(), *look);
        }
        self.requests.push(request);
    }

    /// What to send now, in order.
    pub fn take_requests(&mut self) -> Vec<Request> {
        if self.link.is_open {
            std::mem::take(&mut self.requests)
        } else {
            Vec::new()
        }
    }

    /// Plays every tick that has begun by `now`, asking for the player's `keys` once for each.
    pub fn update(&mut self, now: Micros, keys: &mut dyn FnMut(&Run) -> Keys) {
        let elapsed = (now - std::mem::replace(&mut self.updated, now)).max(0);
        self.clock.slew(now);
        if self.link.is_open && self.clock.take_ping(now) {
            self.requests.push(Request::Ping {
                sent: now,
                ping_ms: self.clock.ping_ms(),
            });
        }
        if let (Some(field), Some(room_time)) = (&mut self.field, self.clock.room_time(now)) {
            field.since_go = room_time - field.info.go;
            self.play_own(keys);
            self.play_rivals(elapsed);
        }
    }

    fn play_own(&mut self, keys: &mut dyn FnMut(&Run) -> Keys) {
        let Some(Field {
            own: Some(own),
            info,
            since_go,
            cut_off,
            ..
        }) = &mut self.field
        else {
            return;
        };
        own.play(*since_go, *cut_off, &mut self.events, keys);
        if !own.replica.verify() {
            self.requests
                .push(Request::Resync(own.replica.lane().seat()));
        }
        if self.link.is_open
            && self.view.phase != Phase::Results
            && let Some((from, tape)) = own.report(*cut_off)
        {
            self.requests.push(Request::Keys {
                race: info.id,
                from,
                tape,
            });
        }
        if info.format != Format::WarmUp && own.take_finish() {
            let lane = own.replica.lane();
            let (run, tape) = (
                Box::new(lane.run().clone()),
                lane.tape().cloned().unwrap_or_default(),
            );
            self.notices.push(Notice::Finished { run, tape });
        }
    }

    fn play_rivals(&mut self, elapsed: Micros) {
        let Some(field) = &mut self.field else { return };
        let mut checks_left = 1 + elapsed / CHECK_SPACING;
        for rival in &mut field.rivals {
            let seat = rival.replica.lane().seat();
            let their_ping_ms = self.view.member(seat).map_or(0, |member| member.ping_ms);
            let round_trips =
                (Micros::from(their_ping_ms) + Micros::from(self.clock.ping_ms())) * MILLISECOND;
            rival.adapt(round_trips / 2, elapsed);
            rival.play(
                field.since_go,
                field.cut_off,
                (self.watched == Some(seat)).then_some(&mut self.events),
            );
            if checks_left > 0 && rival.replica.has_check_due() {
                checks_left -= 1;
                if !rival.replica.verify() {
                    self.requests.push(Request::Resync(seat));
                }
            }
        }
    }

    /// None until the room has first answered.
    pub fn room_time(&self, now: Micros) -> Option<Micros> {
        self.clock.room_time(now)
    }

    pub fn health(&self, now: Micros) -> Health {
        self.link.health(self.clock.ping_ms(), now)
    }

    pub fn me(&self) -> Option<&Member> {
        self.view.member(self.seat?)
    }

    pub fn is_host(&self) -> bool {
        self.seat == Some(self.view.host)
    }
}
