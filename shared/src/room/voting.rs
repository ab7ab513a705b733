//! An open-ended evening: each race is on the course, of three, that gets the most votes.

use rand::Rng;

use super::{Room, playlist::PlaylistEntry};
use crate::protocol::{CourseChoice, RoundStatus};

const CANDIDATES: usize = 3;

impl Room {
    /// Offers courses other than the one just raced, if the room is voting at all.
    pub(super) fn draw_ballot(&mut self) {
        let last = self.race.loaded.reference.level_id();
        let levels = self
            .catalog
            .entries()
            .iter()
            .filter(|entry| entry.id != last);
        let mut pool: Vec<_> = levels.filter(|_| self.view.is_open_ended()).collect();
        let mut ballot = Vec::new();
        while ballot.len() < CANDIDATES && !pool.is_empty() {
            let index = self.random.next_u32() as usize % pool.len();
            ballot.push(PlaylistEntry::Level(pool.swap_remove(index).clone()));
        }
        self.view.ballot = ballot
            .iter()
            .map(|it| it.round(RoundStatus::AsChosen))
            .collect();
        for member in &mut self.view.members {
            member.vote = None;
        }
    }

    /// The course with the most votes. Chance settles a tie.
    pub(super) fn elect(&mut self) -> PlaylistEntry {
        let votes = |index: u8| {
            self.view
                .seated()
                .filter(|it| it.vote == Some(index))
                .count()
        };
        let tallies = (0..)
            .zip(&self.view.ballot)
            .map(|(index, round)| (votes(index), round));
        let winner = tallies.max_by_key(|&(votes, _)| (votes, self.random.next_u32()));
        let choice: Option<CourseChoice> = winner.map(|(_, round)| round.choice.clone());
        choice
            .and_then(|choice| self.find(&choice))
            .unwrap_or_else(|| self.substitute(0))
    }
}
