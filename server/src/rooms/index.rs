//! Which codes are in use, and which room makes way when there are too many. It is handed the time.

use std::{collections::HashMap, net::IpAddr};

use flagrush_shared::protocol::{Refusal, RoomCode};

use super::limits::{
    EMPTY_ROOM_KEPT, ROOMS, ROOMS_PER_ADDRESS, STORED_ROOMS, STORED_ROOMS_PER_ADDRESS,
};

/// Seconds since 1970.
pub type Timestamp = i64;

/// `T` is the handle of a room's task.
pub struct Index<T> {
    rooms: HashMap<RoomCode, Listing<T>>,
}

struct Listing<T> {
    /// Who last started its task. It is not stored, so it is none after a restart.
    address: Option<IpAddr>,
    task: Option<T>,
    is_occupied: bool,
    /// When someone was last in it.
    used: Timestamp,
}

impl<T> Listing<T> {
    fn has_expired(&self, now: Timestamp) -> bool {
        self.task.is_none() && now - self.used >= EMPTY_ROOM_KEPT.as_secs().cast_signed()
    }

    /// Whether it counts toward this address's limits. Loopback has none.
    fn counts_for(&self, address: IpAddr) -> bool {
        self.address == Some(address) && !address.is_loopback()
    }
}

impl<T> Index<T> {
    pub fn new(stored: Vec<(RoomCode, Timestamp)>) -> Self {
        let listing = |used| Listing {
            address: None,
            task: None,
            is_occupied: false,
            used,
        };
        let rooms = stored.into_iter().map(|(code, used)| (code, listing(used)));
        Self {
            rooms: rooms.collect(),
        }
    }

    pub fn contains(&self, code: RoomCode, now: Timestamp) -> bool {
        (self.rooms.get(&code)).is_some_and(|room| !room.has_expired(now))
    }

    pub fn task(&self, code: RoomCode) -> Option<&T> {
        self.rooms.get(&code)?.task.as_ref()
    }

    /// Checks that `address` may start one more task. Only occupied rooms can stand in its way: if
    /// empty ones fill the rest, it gives the task of the oldest, to be stopped.
    pub fn check_start(&self, address: IpAddr) -> Result<Option<&T>, Refusal> {
        let running = || self.rooms.values().filter(|room| room.task.is_some());
        let own = || running().filter(|room| room.counts_for(address));
        let is_occupied = |room: &&Listing<T>| room.is_occupied;
        let in_the_way: Vec<_> = if own().count() >= ROOMS_PER_ADDRESS {
            own().collect()
        } else if running().count() >= ROOMS {
            running().collect()
        } else {
            return Ok(None);
        };
        if own().filter(is_occupied).count() >= ROOMS_PER_ADDRESS {
            return Err(Refusal::TooManyRooms);
        } else if running().filter(is_occupied).count() >= ROOMS {
            return Err(Refusal::ServerFull);
        }
        let empty = in_the_way.into_iter().filter(|room| !room.is_occupied);
        Ok(empty
            .min_by_key(|room| room.used)
            .and_then(|room| room.task.as_ref()))
    }

    /// Lists a room whose task has started. Gives the code of a stored room that made way for it.
    pub fn start(
        &mut self,
        code: RoomCode,
        address: IpAddr,
        task: T,
        now: Timestamp,
    ) -> Option<RoomCode> {
        let stored = self.rooms.remove(&code).filter(|it| !it.has_expired(now));
        let evicted = self.choose_eviction(address).filter(|_| stored.is_none());
        if let Some(code) = evicted {
            self.rooms.remove(&code);
        }
        let listing = Listing {
            address: Some(address),
            task: Some(task),
            is_occupied: true,
            used: stored.map_or(now, |room| room.used),
        };
        self.rooms.insert(code, listing);
        evicted
    }

    /// The oldest stored room of the address that has the most, so that nobody can push out
    /// others' rooms by opening many.
    fn choose_eviction(&self, address: IpAddr) -> Option<RoomCode> {
        let own = self.rooms.values().filter(|room| room.counts_for(address));
        let is_over_own_limit = own.count() >= STORED_ROOMS_PER_ADDRESS;
        if !is_over_own_limit && self.rooms.len() < STORED_ROOMS {
            return None;
        }
        let mut counts: HashMap<IpAddr, usize> = HashMap::new();
        for address in self.rooms.values().filter_map(|room| room.address) {
            *counts.entry(address).or_default() += 1;
        }
        let stored = self.rooms.iter().filter(|(_, room)| room.task.is_none());
        let evicted = stored.max_by_key(|(_, room)| {
            let count = room.address.map_or(1, |address| counts[&address]);
            (
                is_over_own_limit && room.counts_for(address),
                count,
                -room.used,
            )
        });
        evicted.map(|(&code, _)| code)
    }

    pub fn set_occupied(&mut self, code: RoomCode, is_occupied: bool, now: Timestamp) {
        if let Some(room) = self.rooms.get_mut(&code) {
            (room.is_occupied, room.used) = (is_occupied, now);
        }
    }

    /// The room's task has ended.
    pub fn stop(&mut self, code: RoomCode) {
        if let Some(room) = self.rooms.get_mut(&code) {
            (room.task, room.is_occupied) = (None, false);
        }
    }

    pub fn remove(&mut self, code: RoomCode) {
        self.rooms.remove(&code);
    }

    pub fn remove_expired(&mut self, now: Timestamp) -> Vec<RoomCode> {
        let expired = self.rooms.extract_if(|_, room| room.has_expired(now));
        expired.map(|(code, _)| code).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Timestamp = 3600;

    fn code(number: usize) -> RoomCode {
        RoomCode::from_random(number as u64)
    }

    fn address(last: usize) -> IpAddr {
        [192, 0, 2, last as u8].into()
    }

    /// Opens a room at the time `number`, and leaves it. Gives the room that made way.
    fn open_and_leave(index: &mut Index<usize>, number: usize, from: IpAddr) -> Option<RoomCode> {
        assert_eq!(index.check_start(from), Ok(None));
        let evicted = index.start(code(number), from, number, number as Timestamp);
        index.stop(code(number));
        evicted
    }

    #[test]
    fn an_empty_room_is_kept_for_a_day_after_its_last_player() {
        let mut index = Index::new(vec![(code(1), 0)]);
        assert!(index.contains(code(1), 12 * HOUR));
        index.start(code(1), address(1), (), 12 * HOUR);
        assert_eq!(index.remove_expired(100 * HOUR), []);
        index.set_occupied(code(1), false, 100 * HOUR);
        index.stop(code(1));
        assert!(index.contains(code(1), 124 * HOUR - 1));
        assert!(!index.contains(code(1), 124 * HOUR));
        assert_eq!(index.remove_expired(124 * HOUR), [code(1)]);
    }

    #[test]
    fn only_occupied_rooms_keep_a_new_one_from_opening() {
        let mut index = Index::new(Vec::new());
        for room in 0..ROOMS {
            index.start(code(room), address(room / ROOMS_PER_ADDRESS), room, 0);
        }
        assert_eq!(index.check_start(address(0)), Err(Refusal::TooManyRooms));
        assert_eq!(index.check_start(address(99)), Err(Refusal::ServerFull));
        index.set_occupied(code(700), false, 1);
        index.set_occupied(code(7), false, 2);
        assert_eq!(index.check_start(address(0)), Ok(Some(&7)));
        assert_eq!(index.check_start(address(99)), Ok(Some(&700)));
    }

    #[test]
    fn an_address_that_opens_rooms_without_end_pushes_out_only_its_own() {
        let mut index = Index::new(Vec::new());
        open_and_leave(&mut index, 0, address(1));
        for room in 1..=STORED_ROOMS_PER_ADDRESS + 20 {
            let oldest = room
                .checked_sub(STORED_ROOMS_PER_ADDRESS)
                .filter(|&it| it > 0);
            assert_eq!(
                open_and_leave(&mut index, room, address(2)),
                oldest.map(code)
            );
        }
        assert!(index.contains(code(0), 0));
    }

    #[test]
    fn a_full_index_drops_a_room_of_the_address_with_the_most() {
        let old = (0..STORED_ROOMS - 3).map(|room| (code(room), 0));
        let mut index = Index::new(old.collect());
        for (room, from) in [(20_000, 1), (20_001, 2), (20_002, 2)] {
            assert_eq!(open_and_leave(&mut index, room, address(from)), None);
        }
        let evicted = open_and_leave(&mut index, 20_003, address(3));
        assert_eq!(
            (evicted, index.rooms.len()),
            (Some(code(20_001)), STORED_ROOMS)
        );
    }
}
