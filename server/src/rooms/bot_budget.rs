//! Divides the server's time and memory for bots among the rooms that are running some.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use flagrush_shared::room::BotAllowance;

use super::limits::{BOT_SEARCH_BYTES, BOT_TICKS_PER_ROOM_SECOND, BOT_TICKS_PER_SECOND, BOTS};

/// How many rooms of each address are running bots. Clones share it.
#[derive(Clone, Default)]
pub struct BotBudget(Arc<Mutex<HashMap<IpAddr, usize>>>);

/// One room's part of the budget. An address that opens more rooms only thins its own part.
pub struct BotShare {
    budget: BotBudget,
    address: IpAddr,
    is_in_use: bool,
}

impl BotBudget {
    pub fn share_for(&self, address: IpAddr) -> BotShare {
        BotShare {
            budget: self.clone(),
            address,
            is_in_use: false,
        }
    }

    fn rooms(&self) -> MutexGuard<'_, HashMap<IpAddr, usize>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl BotShare {
    pub fn set_in_use(&mut self, is_in_use: bool) {
        if std::mem::replace(&mut self.is_in_use, is_in_use) == is_in_use {
            return;
        }
        let mut rooms = self.budget.rooms();
        let count = rooms.entry(self.address).or_default();
        *count = if is_in_use { *count + 1 } else { *count - 1 };
        if *count == 0 {
            rooms.remove(&self.address);
        }
    }

    /// What the room has, or would have if it started a race now.
    pub fn allowance(&self) -> BotAllowance {
        let rooms = self.budget.rooms();
        let own_rooms = rooms.get(&self.address).copied().unwrap_or(0);
        let addresses = rooms.len() + usize::from(own_rooms == 0);
        let parts = addresses * (own_rooms + usize::from(!self.is_in_use));
        BotAllowance {
            bots: BOTS / parts,
            ticks_per_second: BOT_TICKS_PER_ROOM_SECOND.min(BOT_TICKS_PER_SECOND / parts as u32),
            search_bytes: BOT_SEARCH_BYTES / parts,
        }
    }
}

impl Drop for BotShare {
    fn drop(&mut self) {
        self.set_in_use(false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_rooms_from_one_address_leave_another_half_and_stay_within_the_whole() {
        let budget = BotBudget::default();
        let share = |last: u8| {
            let mut share = budget.share_for([192, 0, 2, last].into());
            share.set_in_use(true);
            share
        };
        let mut shares: Vec<BotShare> = (0..100).map(|_| share(1)).collect();
        let before_starting = budget.share_for([192, 0, 2, 2].into()).allowance();
        shares.push(share(2));
        assert_eq!(shares[100].allowance(), before_starting);
        assert_eq!(before_starting.search_bytes, BOT_SEARCH_BYTES / 2);
        assert_eq!(before_starting.ticks_per_second, BOT_TICKS_PER_ROOM_SECOND);

        let all = || shares.iter().map(BotShare::allowance);
        assert!(all().map(|it| it.ticks_per_second).sum::<u32>() <= BOT_TICKS_PER_SECOND);
        assert!(all().map(|it| it.search_bytes).sum::<usize>() <= BOT_SEARCH_BYTES);
        drop(shares);
        assert!(budget.rooms().is_empty());
    }
}
