//! Joins a session to its transport. It is handed the time and the keys, and gives back events.

use flagrush_shared::keys::{Keys, Tape};
use flagrush_shared::prediction::{ConnectionQuality, RaceState, Replica, Session, SessionEvent};
use flagrush_shared::protocol::time::{MILLISECOND, Micros, SECOND, duration};
use flagrush_shared::protocol::{
    Batch, ClientMessage, Phase, Refusal, RoundStatus, SeatId, ServerMessage,
};
use flagrush_shared::room::limits::READY_WAIT;
use flagrush_shared::run::Run;

use super::emotes::Emotes;
use super::photo_finish::PhotoFinish;
use super::spectator::Spectator;
use super::transport::{Transport, TransportEvent};
use super::traps::{BuildAction, TrapEvent, TrapState};

const GO_SHOWN: Micros = 700 * MILLISECOND;

/// Something to react to once, as with a sound.
pub enum RoomEvent {
    /// Something that views show may have changed.
    Changed,
    NewRace,
    /// 3, 2, 1, and 0 for GO.
    Countdown(u32),
    /// The camera has gone to another racer.
    CameraMoved,
    MemberJoined,
    Emote,
    /// The player's best finish so far, on a level that has a board.
    Finished {
        level: String,
        run: Box<Run>,
        tape: Tape,
    },
    Results {
        is_last_round: bool,
    },
    Refused(Refusal),
    Trap(TrapEvent),
}

pub struct RoomClient {
    pub session: Session,
    pub traps: TrapState,
    transport: Box<dyn Transport>,
    spectator: Spectator,
    pub emotes: Emotes,
    /// While a close finish is being shown again.
    pub photo_finish: Option<PhotoFinish>,
    /// The session's time at the last update.
    now: Micros,
    events: Vec<RoomEvent>,
}

impl RoomClient {
    pub fn new(session: Session, transport: Box<dyn Transport>) -> Self {
        Self {
            session,
            traps: TrapState::default(),
            transport,
            spectator: Spectator::default(),
            emotes: Emotes::default(),
            photo_finish: None,
            now: 0,
            events: Vec::new(),
        }
    }

    /// Takes in what the room has sent, plays the ticks that are due, and sends their keys.
    pub fn update(
        &mut self,
        now_ms: f64,
        is_paused: bool,
        keys: &mut dyn FnMut(&Run) -> Keys,
    ) -> Vec<RoomEvent> {
        let (phase, count) = (self.session.view.phase, self.countdown());
        self.now = self.transport.advance(now_ms, is_paused);
        self.receive();
        if self.session.wants_socket(self.now) {
            self.transport.connect(self.session.has_failed());
        }
        self.session.update(self.now, keys);
        self.flush();
        // A room inside the page has answered already.
        self.receive();

        self.emotes.expire(now_ms);
        for event in self.session.take_events() {
            self.handle(event, now_ms);
        }
        self.photo_finish = self.photo_finish.and_then(|it| it.advance(now_ms));
        let trap_events = self.traps.update(&self.session, self.now);
        self.events
            .extend(trap_events.into_iter().map(RoomEvent::Trap));
        self.report_progress(phase, count, now_ms);
        std::mem::take(&mut self.events)
    }

    fn receive(&mut self) {
        for (time, event) in self.transport.take_events() {
            if !matches!(&event, TransportEvent::Batch(batch) if is_routine(batch)) {
                self.events.push(RoomEvent::Changed);
            }
            let refusal = self.refusal();
            match event {
                TransportEvent::Opened => self.transport.send_hello(self.session.opened(time)),
                TransportEvent::Batch(batch) => self.session.receive(batch, time),
                TransportEvent::Closed(refusal) => self.session.closed(refusal, time),
                TransportEvent::Unreachable { retry_after_ms } => {
                    self.session.unreachable(retry_after_ms, time);
                }
            }
            let new_refusal = self.refusal().filter(|_| refusal.is_none());
            self.events.extend(new_refusal.map(RoomEvent::Refused));
        }
    }

    fn flush(&mut self) {
        for message in self.session.take_outgoing() {
            self.transport.send(message);
        }
    }

    fn handle(&mut self, event: SessionEvent, now_ms: f64) {
        let round = self.session.view.current_round();
        self.events.push(match event {
            SessionEvent::NewRace => {
                (self.spectator, self.photo_finish) = (Spectator::default(), None);
                RoomEvent::NewRace
            }
            SessionEvent::Catch(catch) => {
                return self.traps.note_catch(&self.session, catch, self.now);
            }
            SessionEvent::MemberJoined => RoomEvent::MemberJoined,
            SessionEvent::Emote { seat, emote } => {
                self.emotes.show(seat, emote, now_ms);
                RoomEvent::Emote
            }
            _ if round.is_some_and(|round| round.status == RoundStatus::Removed) => return,
            SessionEvent::Finished { run, tape } => {
                let level = self.race().map_or("", |race| race.info.course.level_id());
                let level = level.to_owned();
                RoomEvent::Finished { level, run, tape }
            }
        });
    }

    fn report_progress(&mut self, phase_before: Phase, count_before: Option<u32>, now_ms: f64) {
        let view = &self.session.view;
        match (&self.session.race, view.phase) {
            (Some(race), Phase::Racing) if self.spectator.update(race) => {
                self.events.push(RoomEvent::CameraMoved);
            }
            (Some(race), Phase::Results) if phase_before != Phase::Results => {
                self.photo_finish =
                    PhotoFinish::begin(race, now_ms).filter(|_| phase_before == Phase::Racing);
                let is_last_round = view.is_last_round();
                self.events.push(RoomEvent::Results { is_last_round });
            }
            _ => {}
        }
        match self.countdown() {
            count if count == count_before => {}
            Some(count @ 0..=3) => self.events.push(RoomEvent::Countdown(count)),
            _ => self.events.push(RoomEvent::Changed),
        }
    }

    /// Tells the room at once, since the client is about to be dropped.
    pub fn leave(&mut self) {
        self.session.send(ClientMessage::Leave);
        self.flush();
    }

    pub fn build(&mut self, action: BuildAction) {
        if let Some(message) = self.traps.apply(action, self.now) {
            self.session.send(message);
        }
    }

    /// Ends any wait between attempts to connect.
    pub fn retry_now(&mut self) {
        self.session.retry_now(self.now);
    }

    /// Watches the racer `step` places further back.
    pub fn switch_watched(&mut self, step: isize) {
        if (self.session.race.as_ref()).is_some_and(|race| self.spectator.switch(race, step)) {
            self.events.push(RoomEvent::CameraMoved);
        }
    }

    pub fn race(&self) -> Option<&RaceState> {
        self.session.race.as_ref()
    }

    /// The racer that the camera is with.
    pub fn followed(&self) -> Option<&Replica> {
        self.spectator.followed(self.race()?)
    }

    /// The rival that the camera is with, if it is with one.
    pub fn watched(&self) -> Option<SeatId> {
        self.spectator.watched
    }

    /// The player's racer, while the camera is with it.
    pub fn own_racer(&self) -> Option<&Replica> {
        self.race()?.own().filter(|_| self.watched().is_none())
    }

    /// Why the page is out of the room, if it will not try again by itself.
    pub fn refusal(&self) -> Option<Refusal> {
        self.session.refusal.filter(|it| !it.is_temporary())
    }

    pub fn quality(&self) -> ConnectionQuality {
        self.session.quality(self.now)
    }

    /// Negative until the player's own gate opens.
    pub fn since_own_gate(&self) -> Option<Micros> {
        let race = self.race()?;
        Some(race.since_go - duration(race.own().map_or(0, |own| own.timeline().gate())))
    }

    /// 4 or more while the course is introduced, then 3, 2, 1, and 0 as the player's gate opens.
    pub fn countdown(&self) -> Option<u32> {
        let since_go = self.since_own_gate()?;
        let is_counting = self.session.view.phase == Phase::Racing && since_go < GO_SHOWN;
        is_counting.then(|| whole_seconds(-since_go))
    }

    /// Until the next race starts, even if not everyone is ready.
    pub fn seconds_to_start(&self) -> Option<u32> {
        let room_time = self.session.room_time(self.now)?;
        Some(whole_seconds(
            (self.session.view.deadline? - room_time).min(READY_WAIT),
        ))
    }
}

/// Rounded up, so that a countdown ends on 1.
pub fn whole_seconds(span: Micros) -> u32 {
    ((span.max(0) + SECOND - 1) / SECOND) as u32
}

/// Most batches only move racers, which is no reason to look at the views again.
fn is_routine(batch: &Batch) -> bool {
    use ServerMessage::{Checksums, Keys, Ping, Pong};
    (batch.iter()).all(|it| matches!(it, Keys(_) | Checksums(_) | Pong { .. } | Ping { .. }))
}
