//! Keeps the members of a room apart, by name and by look.

use super::{Room, limits::LOOKS};
use crate::protocol::{Member, SeatId};

impl Room {
    /// Whoever had a name or a look first keeps it, except that a bot gives its look up to a player.
    pub(super) fn set_profile(&mut self, seat: SeatId, name: String, look: u8) {
        let look = look % LOOKS;
        let others = || self.view.members.iter().filter(|other| other.seat != seat);
        let Some(own) = self.view.member(seat) else {
            return;
        };
        let is_free = |look: &u8| others().all(|other| other.look != *look);
        let kept = Some(own.look).filter(|_| !own.name.is_empty());
        let free = kept
            .into_iter()
            .chain((look..LOOKS).chain(0..look))
            .find(is_free);
        let holder = others().find(|other| other.look == look);
        let yielding_bot = holder
            .filter(|it| it.bot.is_some() && own.bot.is_none())
            .map(|it| it.seat);
        let has_holder = holder.is_some();

        let is_namesake = |other: &&Member| other.name.to_lowercase() == name.to_lowercase();
        let is_unused = |number: &u8| {
            others()
                .filter(is_namesake)
                .all(|it| it.namesake != *number)
        };
        let kept = Some(own.namesake).filter(|_| own.name == name);
        let namesake = kept
            .into_iter()
            .chain([0])
            .chain(2..=u8::MAX)
            .find(is_unused);

        if let Some(bot) = yielding_bot.and_then(|bot| self.view.member_mut(bot)) {
            bot.look = free.unwrap_or(look);
        }
        if let Some(own) = self.view.member_mut(seat) {
            let is_granted = !has_holder || yielding_bot.is_some();
            own.look = free.filter(|_| !is_granted).unwrap_or(look);
            (own.name, own.namesake) = (name, namesake.unwrap_or(0));
        }
    }
}
