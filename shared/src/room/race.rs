//! The room's side of a race: it plays every racer's keys on the ticks at which they were pressed.

use super::{
    Lane,
    entrant::{Driver, Entrant, Inbox, Pilot},
    limits::TIME_ATTACK_TICKS,
    outbox::Bulletin,
    venue::Site,
};
use crate::{
    keys::Tape,
    protocol::{
        Change, Check, Format, Frame, News, RaceId, RaceInfo, SeatId,
        time::{Micros, ticks_begun},
    },
    run::Recording,
};

/// Once every player is done, bots play this many times as fast, so that nobody waits for them.
const BOTS_HURRY: u32 = 4;

pub struct Race {
    pub id: RaceId,
    pub format: Format,
    pub site: Site,
    go: Micros,
    pub entrants: Vec<Entrant>,
    pub cut_off: Option<u32>,
    /// The tick since which only bots are running.
    bots_alone_since: Option<u32>,
    /// Whether it is the last of a cup, and so worth double.
    pub is_final: bool,
    /// Its results are out, so nothing more is played.
    pub is_concluded: bool,
    /// Players' finishes, until the room passes them on.
    pub finishes: Vec<(SeatId, Recording)>,
    pub ticks_played: u64,
}

impl Race {
    pub fn new(id: RaceId, format: Format, site: Site, go: Micros) -> Race {
        Race {
            id,
            format,
            site,
            go,
            entrants: Vec::new(),
            cut_off: (format == Format::TimeAttack).then_some(TIME_ATTACK_TICKS),
            bots_alone_since: None,
            is_final: false,
            is_concluded: false,
            finishes: Vec::new(),
            ticks_played: 0,
        }
    }

    /// The room clock: the ticks of this race that have begun.
    pub fn clock(&self, now: Micros) -> u32 {
        ticks_begun(now - self.go)
    }

    fn index(&self, seat: SeatId) -> Option<usize> {
        self.entrants
            .iter()
            .position(|entrant| entrant.lane.seat() == seat)
    }

    pub fn entrant(&mut self, seat: SeatId) -> Option<&mut Entrant> {
        self.index(seat).map(|index| &mut self.entrants[index])
    }

    /// Puts a player, or a bot with its pilot, on the start line.
    pub fn enter(&mut self, seat: SeatId, pilot: Option<Pilot>, now: Micros) {
        let records = pilot.is_none() && self.format != Format::WarmUp;
        let tick = if self.format.has_retries() {
            self.clock(now)
        } else {
            0
        };
        self.entrants.push(Entrant {
            lane: Lane::new(seat, self.format, self.site.course.clone(), tick, records),
            driver: pilot.map_or(Driver::Player(Inbox::default()), |pilot| {
                Driver::Bot(Box::new(pilot))
            }),
            verdict: None,
            is_absent: false,
        });
    }

    pub fn withdraw(&mut self, seat: SeatId, news: &mut Bulletin) {
        if let Some(index) = self.index(seat) {
            self.entrants.remove(index);
            news.push(News::Withdrawn(seat));
        }
    }

    /// Takes a player's keys and plays those that are due. Returns whether the player still agrees
    /// with the room.
    pub fn press(
        &mut self,
        seat: SeatId,
        from: u32,
        tape: &Tape,
        now: Micros,
        news: &mut Bulletin,
    ) -> bool {
        let Some(index) = self.index(seat) else {
            return true;
        };
        let clock = self.clock(now);
        // First give up on overdue ticks, so that what is too late does not depend on when the
        // room last woke.
        self.play_one(index, clock, news);
        let Entrant {
            lane,
            driver: Driver::Player(inbox),
            ..
        } = &mut self.entrants[index]
        else {
            return true;
        };
        let agrees = inbox.accept(from, tape, lane.tick(), clock);
        self.play_one(index, clock, news);
        agrees
    }

    /// Brings every racer as far as their keys and the clock allow.
    pub fn play(&mut self, now: Micros, news: &mut Bulletin) {
        let clock = self.clock(now);
        let mut players = self
            .entrants
            .iter()
            .filter(|entrant| !entrant.is_bot())
            .peekable();
        if players.peek().is_some() && players.all(|entrant| entrant.lane.is_done()) {
            self.bots_alone_since.get_or_insert(clock);
        }
        let clock = self
            .bots_alone_since
            .map_or(clock, |since| since + (clock - since) * BOTS_HURRY);
        for index in 0..self.entrants.len() {
            self.play_one(index, clock, news);
        }
    }

    fn play_one(&mut self, index: usize, clock: u32, news: &mut Bulletin) {
        while self.is_running(&self.entrants[index]) && self.entrants[index].lane.tick() < clock {
            let Entrant { lane, driver, .. } = &mut self.entrants[index];
            let keys = match driver {
                Driver::Player(inbox) => inbox.next(lane.tick(), clock),
                Driver::Bot(pilot) => Some(pilot.next(lane, self.site.route.as_ref())),
            };
            let Some(keys) = keys else { return };
            if keys != lane.held() {
                news.push_change(Change {
                    seat: lane.seat(),
                    tick: lane.tick(),
                    keys,
                });
            }
            lane.step(keys, None);
            self.ticks_played += 1;
            if lane.run().is_over() && lane.ticks_since_end() == 0 {
                self.judge_run(index, news);
            }
        }
    }

    pub fn is_running(&self, entrant: &Entrant) -> bool {
        !self.is_concluded
            && !entrant.lane.is_done()
            && self.cut_off.is_none_or(|tick| entrant.lane.tick() < tick)
    }

    /// Whether there will be keys to play even if no message comes.
    pub fn has_keys_coming(&self) -> bool {
        self.entrants.iter().any(|entrant| match &entrant.driver {
            Driver::Player(inbox) => inbox.has_early_keys() && self.is_running(entrant),
            Driver::Bot(_) => self.is_running(entrant),
        })
    }

    pub fn checks(&self) -> Vec<Check> {
        let running = self
            .entrants
            .iter()
            .filter(|entrant| self.is_running(entrant));
        running
            .map(|Entrant { lane, .. }| Check {
                seat: lane.seat(),
                tick: lane.tick(),
                checksum: lane.checksum(),
            })
            .collect()
    }

    /// A racer's full state, for whoever sits at `reader` or for everyone.
    pub fn lane_news(&self, seat: SeatId, reader: Option<SeatId>) -> Option<News> {
        let lane = &self.entrants[self.index(seat)?].lane;
        Some(News::Lane(Box::new(lane.state(reader))))
    }

    /// The whole race as it stands.
    pub fn describe(&self, reader: Option<SeatId>) -> Frame {
        let venue = self.site.venue.clone();
        let mut frame = vec![News::Race(RaceInfo {
            id: self.id,
            format: self.format,
            venue,
            go: self.go,
        })];
        for entrant in &self.entrants {
            frame.push(News::Lane(Box::new(entrant.lane.state(reader))));
            frame.extend(entrant.verdict.map(News::Verdict));
        }
        frame.extend(self.cut_off.map(News::CutOff));
        frame
    }
}
