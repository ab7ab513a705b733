//! What a page does with each piece of news.

use super::{Field, Notice, Session};
use crate::protocol::{Frame, Intent, News, RaceInfo, Refusal, time::Micros};

impl Session {
    pub fn receive(&mut self, frame: Frame, now: Micros) {
        self.link.hear(now);
        for news in frame {
            self.hear(news, now);
        }
    }

    fn hear(&mut self, news: News, now: Micros) {
        let is_routine = matches!(
            news,
            News::Keys(_)
                | News::Checks(_)
                | News::Pong { .. }
                | News::Ping { .. }
                | News::Emote { .. }
        );
        if !is_routine && !matches!(self.notices.last(), Some(Notice::Changed)) {
            self.notices.push(Notice::Changed);
        }
        match news {
            News::Pong { sent, room_time } => self.clock.hear_pong(sent, room_time, now),
            News::Welcome(seat) => {
                if self.seat.replace(seat) != Some(seat) {
                    self.field = None;
                }
                (self.hello.intent, self.refusal) = (Intent::Return, None);
            }
            News::View(view) => {
                if view.members.len() > self.view.members.len() {
                    self.notices.push(Notice::Arrival);
                }
                self.view = view;
            }
            News::Ping { seat, ping_ms } => self.view.set_ping(seat, ping_ms),
            News::Emote { seat, emote } => self.notices.push(Notice::Emote { seat, emote }),
            News::Race(info) => self.enter_race(info, now),
            news => self.hear_of_race(news),
        }
    }

    fn enter_race(&mut self, info: RaceInfo, now: Micros) {
        if let Some(field) = self.field.as_mut().filter(|field| field.info == info) {
            // Back after a gap: the rivals follow afresh, and the player's own keys still count.
            field.rivals.clear();
            return;
        }
        let room_time = self.room_time(now).unwrap_or(0);
        self.field = info
            .venue
            .course(&self.catalog)
            .map(|course| Field::new(info, course, room_time));
        self.watched = None;
        match self.field {
            Some(_) => self.notices.push(Notice::NewRace),
            None => self.refusal = Some(Refusal::Outdated),
        }
    }

    fn hear_of_race(&mut self, news: News) {
        let Some(field) = &mut self.field else { return };
        match news {
            News::Keys(changes) => {
                for change in changes {
                    if let Some(rival) = field.rival(change.seat) {
                        rival.hear(change);
                    }
                }
            }
            News::Checks(checks) => {
                for check in checks {
                    if let Some(replica) = field.replica(check.seat) {
                        replica.expect(check);
                    }
                }
            }
            News::Lane(state) => {
                let is_own = Some(state.seat) == self.seat;
                if is_own || !self.ignores_rivals {
                    self.corrections += u32::from(field.restore(*state, is_own));
                }
            }
            News::Withdrawn(seat) => field
                .rivals
                .retain(|rival| rival.replica.lane().seat() != seat),
            News::CutOff(tick) => field.cut_off = Some(tick),
            News::Verdict(verdict) => field.rule(verdict),
            _ => {}
        }
    }
}
