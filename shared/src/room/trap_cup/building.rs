//! A building phase: who builds, how many pieces they get, and when it is over.

use std::collections::VecDeque;

use rand::Rng;
use rand_pcg::Pcg32;

use super::builder::Builder;
use crate::{
    protocol::{Member, Presence, RoomView, SeatId, time::Micros},
    room::limits::{BUILDING, FIRST_BUILDING_EXTRA, MAX_BUILDERS, SECOND_PIECE_EXTRA},
    traps::{FairCourse, Placed},
};

#[derive(Default)]
pub struct Building {
    /// From last place up.
    builders: Vec<Builder>,
}

impl Building {
    pub fn builder(&mut self, seat: SeatId) -> Option<&mut Builder> {
        self.builders.iter_mut().find(|it| it.seat == seat)
    }

    /// Drops those who have left, and gives free turns to racers who have none, lowest first. So
    /// a latecomer builds at once.
    pub fn update_builders(&mut self, view: &RoomView, fair: &FairCourse, random: &mut Pcg32) {
        (self.builders).retain(|builder| view.seated().any(|it| it.seat == builder.seat));
        let is_racer =
            |it: &&Member| it.bot.is_some() || !it.sits_out && it.presence != Presence::LongAway;
        let racers = || view.seated().filter(is_racer);
        while self.builders.len() < MAX_BUILDERS {
            let waiting =
                racers().filter(|it| self.builders.iter().all(|other| other.seat != it.seat));
            let Some(member) =
                waiting.min_by_key(|it| (it.points, it.bot.is_some(), random.next_u32()))
            else {
                break;
            };
            let (all, ahead) = (
                racers().count(),
                racers().filter(|it| it.points > member.points).count(),
            );
            let is_in_bottom_third = ahead >= all - (all + 1) / 3;
            let builder = Builder::new(member, 1 + u8::from(is_in_bottom_third), fair, random);
            let is_lower = |other: &Builder| {
                view.member(other.seat)
                    .is_some_and(|it| it.points <= member.points)
            };
            self.builders
                .insert(self.builders.partition_point(is_lower), builder);
        }
    }

    pub fn length(&self, round: u8) -> Micros {
        let has_two = self.builders.iter().any(|it| it.pieces_left() > 1);
        BUILDING
            + Micros::from(round == 0) * FIRST_BUILDING_EXTRA
            + Micros::from(has_two) * SECOND_PIECE_EXTRA
    }

    /// Players go first, since they are waiting for an answer.
    pub fn check(&mut self, budget: &mut i64, random: &mut Pcg32) {
        for is_bot in [false, true] {
            for builder in self.builders.iter_mut().filter(|it| it.is_bot == is_bot) {
                builder.advance(budget, random);
            }
        }
    }

    /// Someone who is reloading is waited for, until the deadline.
    pub fn is_done(&self, view: &RoomView) -> bool {
        let is_awaited = |it: &Member| it.bot.is_some() || it.must_be_ready();
        let is_busy =
            |it: &Builder| it.pieces_left() > 0 && view.member(it.seat).is_some_and(is_awaited);
        !self.builders.iter().any(is_busy)
    }

    pub fn pieces_left(&self) -> Vec<(SeatId, u8)> {
        (self.builders.iter().map(|it| (it.seat, it.pieces_left()))).collect()
    }

    /// From last place up.
    pub fn pieces(&self) -> VecDeque<(SeatId, Placed)> {
        let builders = self.builders.iter();
        builders
            .flat_map(|it| it.pieces().map(|placed| (it.seat, placed)))
            .collect()
    }
}
