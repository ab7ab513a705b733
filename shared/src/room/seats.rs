//! Coming, going and coming back. A seat belongs to a player, not to a socket.

use rand::Rng;

use super::{
    LinkId, Output, PlayerId, Room,
    limits::{ABSENCE, IDLE, MAX_BANS, MAX_BOTS, MAX_MEMBERS, SEAT_KEPT},
};
use crate::{
    protocol::{Hello, Intent, Member, Phase, Presence, Refusal, SeatId, time::Micros},
    search::Strength,
};

const BOT_NAMES: [&str; MAX_BOTS] = [
    "Sprocket", "Widget", "Gizmo", "Rivet", "Piston", "Dynamo", "Ratchet", "Fuse", "Gasket",
    "Servo", "Diode", "Cog", "Solder", "Relay", "Spark",
];

/// What only the room knows about a player.
pub struct Guest {
    pub seat: SeatId,
    pub player: PlayerId,
    pub link: Option<LinkId>,
    /// When the link was lost, while there is none.
    away_since: Micros,
    /// Whether the link has been told everything, and so can follow the news.
    pub is_welcomed: bool,
    /// The racers whose full state the link needs.
    pub owed: Vec<SeatId>,
    pub next_emote: Micros,
}

impl Room {
    /// Seats the sender of `hello`, whose name the caller has cleaned, or closes their link.
    pub fn join(&mut self, link: LinkId, player: PlayerId, hello: Hello, now: Micros) {
        match self.find_seat(player, hello.intent, now) {
            Ok(seat) => self.take_seat(seat, link, hello, now),
            Err(refusal) => self.outputs.push(Output::Close { link, refusal }),
        }
        self.plan_frame(now);
    }

    fn find_seat(
        &mut self,
        player: PlayerId,
        intent: Intent,
        now: Micros,
    ) -> Result<SeatId, Refusal> {
        if let Some(guest) = self.guests.iter().find(|guest| guest.player == player) {
            return Ok(guest.seat);
        }
        if intent == Intent::Open && !self.is_deserted() {
            return Err(Refusal::CodeTaken);
        } else if self.banned.contains(&player) {
            return Err(Refusal::Kicked);
        } else if self.view.locked {
            return Err(Refusal::Locked);
        }
        if self.is_full() {
            let bot = self.bots().last().ok_or(Refusal::Full)?;
            self.unseat(bot.seat, Refusal::Left);
        }
        let seat = self.add_member(Member::default()).ok_or(Refusal::Full)?;
        self.guests.push(Guest {
            seat,
            player,
            link: None,
            away_since: now,
            is_welcomed: false,
            owed: Vec::new(),
            next_emote: now,
        });
        if self.guests.len() == 1 {
            self.view.host = seat;
        }
        self.join_in(seat, now);
        self.stop_waiting();
        Ok(seat)
    }

    /// The newest socket wins at once: the old one may be dead without anyone knowing yet.
    fn take_seat(&mut self, seat: SeatId, link: LinkId, hello: Hello, now: Micros) {
        self.last_activity = now;
        self.close_link(seat, Refusal::Displaced);
        if let Some(guest) = self.guest(seat) {
            (guest.link, guest.is_welcomed) = (Some(link), false);
        }
        if let Some(member) = self.member(seat) {
            (member.name, member.look, member.presence) = (hello.name, hello.look, Presence::Here);
        }
        if let Some(entrant) = self.race.entrant(seat) {
            entrant.is_absent = false;
        }
    }

    /// A link has closed. Its seat is kept for a while.
    pub fn disconnect(&mut self, link: LinkId, now: Micros) {
        let Some(guest) = self
            .guests
            .iter_mut()
            .find(|guest| guest.link == Some(link))
        else {
            return;
        };
        (guest.link, guest.away_since) = (None, now);
        let seat = guest.seat;
        if let Some(member) = self.member(seat) {
            member.presence = Presence::Away;
        }
        self.plan_frame(now);
    }

    pub(super) fn add_bot(&mut self, strength: Strength, now: Micros) {
        let is_free = |name: &&str| self.bots().all(|bot| bot.name != *name);
        let Some(name) = BOT_NAMES
            .into_iter()
            .find(is_free)
            .filter(|_| !self.is_full())
        else {
            return;
        };
        let look = self.random.next_u32() as u8;
        let bot = Member {
            name: name.to_owned(),
            look,
            bot: Some(strength),
            ready: true,
            ..Member::default()
        };
        if let Some(seat) = self.add_member(bot) {
            self.join_in(seat, now);
        }
    }

    fn add_member(&mut self, member: Member) -> Option<SeatId> {
        let seat = (0..=u8::MAX)
            .map(SeatId)
            .find(|&seat| self.view.member(seat).is_none())?;
        self.view.members.push(Member { seat, ..member });
        Some(seat)
    }

    pub(super) fn kick(&mut self, seat: SeatId) {
        if let Some(&mut Guest { player, .. }) = self.guest(seat) {
            if self.banned.len() == MAX_BANS {
                self.banned.remove(0);
            }
            self.banned.push(player);
        }
        self.unseat(seat, Refusal::Kicked);
    }

    /// Frees a seat. A member with a result stays on the list until the next race.
    pub(super) fn unseat(&mut self, seat: SeatId, refusal: Refusal) {
        self.close_link(seat, refusal);
        self.guests.retain(|guest| guest.seat != seat);
        match self.race.entrant(seat) {
            Some(entrant) if entrant.verdict.is_some() => {
                entrant.is_absent = true;
                if let Some(member) = self.member(seat) {
                    member.presence = Presence::Left;
                }
            }
            _ => {
                self.race.withdraw(seat, &mut self.news);
                self.view.members.retain(|member| member.seat != seat);
            }
        }
        if self.view.host == seat {
            let heir = self.guests.iter().min_by_key(|guest| guest.link.is_none());
            self.view.host = heir.map_or(seat, |guest| guest.seat);
        }
    }

    fn close_link(&mut self, seat: SeatId, refusal: Refusal) {
        if let Some(link) = self.guest(seat).and_then(|guest| guest.link.take()) {
            self.outputs.push(Output::Close { link, refusal });
        }
    }

    /// Stops waiting for those who have been away too long.
    pub(super) fn watch_seats(&mut self, now: Micros) {
        let is_idle = now - self.last_activity >= IDLE;
        for index in (0..self.guests.len()).rev() {
            let Guest {
                seat,
                link,
                away_since,
                ..
            } = self.guests[index];
            let away = if link.is_some() { 0 } else { now - away_since };
            if is_idle || away >= SEAT_KEPT {
                self.unseat(seat, Refusal::Idle);
            } else if away >= ABSENCE {
                self.count_out(seat);
            }
        }
    }

    fn count_out(&mut self, seat: SeatId) {
        if let Some(entrant) = self.race.entrant(seat) {
            entrant.is_absent = true;
        }
        if self.view.host == seat
            && let Some(heir) = self.guests.iter().find(|guest| guest.link.is_some())
        {
            self.view.host = heir.seat;
        }
    }

    /// Lets a newcomer into a race that can be joined at any time. Otherwise they watch.
    fn join_in(&mut self, seat: SeatId, now: Micros) {
        if self.race.format.has_retries() && self.view.phase != Phase::Results {
            self.line_up(seat, now);
            if let Some(lane) = self.race.lane_news(seat, None) {
                self.news.push(lane);
            }
        }
    }

    fn seated(&self) -> impl Iterator<Item = &Member> {
        self.view
            .members
            .iter()
            .filter(|member| member.presence != Presence::Left)
    }

    fn bots(&self) -> impl Iterator<Item = &Member> {
        self.seated().filter(|member| member.bot.is_some())
    }

    fn is_full(&self) -> bool {
        self.seated().count() >= MAX_MEMBERS
    }

    pub(super) fn member(&mut self, seat: SeatId) -> Option<&mut Member> {
        self.view
            .members
            .iter_mut()
            .find(|member| member.seat == seat)
    }

    pub(super) fn guest(&mut self, seat: SeatId) -> Option<&mut Guest> {
        self.guests.iter_mut().find(|guest| guest.seat == seat)
    }
}
