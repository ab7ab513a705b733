//! An open-ended evening: each race is on the course, of three, that gets the most votes.

use rand::Rng;

use super::{Room, playlist::PlaylistEntry};
use crate::{
    level::CatalogEntry,
    protocol::{CourseChoice, RoundStatus},
    track::{Grade, TrackId},
};

/// A ballot has two known courses, and then a new track.
const KNOWN_CANDIDATES: usize = 2;

impl Room {
    /// Tells the room the UTC day, so that today's track can come up in its votes.
    pub fn set_day(&mut self, day: u32) {
        self.todays_track = Some(TrackId::of_day(day));
    }

    /// Offers courses other than the one just raced, if the room is voting at all.
    pub(super) fn draw_ballot(&mut self) {
        self.view.ballot.clear();
        for member in &mut self.view.members {
            member.vote = None;
        }
        if !self.view.is_open_ended() {
            return;
        }
        // No bubble gets a stranger past a boss.
        let suits = |entry: &&CatalogEntry| !self.view.is_public() || entry.level.boss.is_none();
        let levels = self
            .catalog
            .entries()
            .iter()
            .filter(suits)
            .map(|entry| entry.id.clone());
        let mut pool: Vec<String> = levels
            .chain(self.todays_track.map(|it| it.to_string()))
            .collect();
        pool.retain(|id| id != self.race.loaded.reference.level_id());
        for _ in 0..KNOWN_CANDIDATES.min(pool.len()) {
            let id = pool.swap_remove(self.random.next_u32() as usize % pool.len());
            self.nominate(id);
        }
        let grade = Grade::ALL[self.random.next_u32() as usize % Grade::ALL.len()];
        let seed = self.random.next_u32();
        self.nominate(TrackId { grade, seed }.to_string());
    }

    fn nominate(&mut self, id: String) {
        let entry = self.find(&CourseChoice::Level(id));
        self.view
            .ballot
            .extend(entry.map(|it| it.round(RoundStatus::AsChosen)));
    }

    /// The course with the most votes. Chance settles a tie, except that a public room prefers a
    /// known course, which may have ghosts.
    pub(super) fn elect(&mut self) -> PlaylistEntry {
        let standing = |index: usize| {
            let votes = self
                .view
                .seated()
                .filter(|it| it.vote == Some(index as u8))
                .count();
            (votes, self.view.is_public() && index < KNOWN_CANDIDATES)
        };
        let candidates = self.view.ballot.iter().enumerate();
        let winner = candidates.max_by_key(|&(index, _)| (standing(index), self.random.next_u32()));
        let entry = winner.and_then(|(_, round)| self.find(&round.choice));
        entry.unwrap_or_else(|| self.substitute(0))
    }
}
