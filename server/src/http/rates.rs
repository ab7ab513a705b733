//! How often an address or a player may ask for things.

use std::{net::IpAddr, num::NonZeroU32};

use axum::http::Method;

use crate::{
    error::{Error, Result},
    limits::{self, Limiter},
    player::PlayerKey,
};

pub struct Rates {
    requests_per_address: Limiter<IpAddr>,
    writes_per_address: Limiter<IpAddr>,
    upload_kib_per_address: Limiter<IpAddr>,
    writes_per_player: Limiter<PlayerKey>,
    publications_per_address: Limiter<IpAddr>,
    publications_per_player: Limiter<PlayerKey>,
}

impl Rates {
    pub fn new() -> Self {
        Self {
            requests_per_address: Limiter::new(limits::REQUESTS_PER_ADDRESS),
            writes_per_address: Limiter::new(limits::WRITES_PER_ADDRESS),
            upload_kib_per_address: Limiter::new(limits::UPLOAD_KIB_PER_ADDRESS),
            writes_per_player: Limiter::new(limits::WRITES_PER_PLAYER),
            publications_per_address: Limiter::new(limits::PUBLICATIONS_PER_ADDRESS),
            publications_per_player: Limiter::new(limits::PUBLICATIONS_PER_PLAYER),
        }
    }

    pub fn count_request(&self, address: IpAddr, method: &Method) -> Result<()> {
        (self.requests_per_address.check(&address))
            .map_err(|wait| Error::too_many("requests from one address", wait))?;
        if method.is_safe() {
            return Ok(());
        }
        (self.writes_per_address.check(&address))
            .map_err(|wait| Error::too_many("changes from one address", wait))
    }

    pub fn count_upload(&self, address: IpAddr, kib: u32) -> Result<()> {
        let Some(kib) = NonZeroU32::new(kib) else {
            return Ok(());
        };
        (self.upload_kib_per_address.check_many(&address, kib))
            .map_err(|wait| Error::too_many("bytes from one address", wait))
    }

    pub fn count_change(&self, player: PlayerKey) -> Result<()> {
        (self.writes_per_player.check(&player))
            .map_err(|wait| Error::too_many("changes by one player", wait))
    }

    pub fn count_publication(&self, address: IpAddr, player: PlayerKey) -> Result<()> {
        (self.publications_per_player.check(&player))
            .and_then(|()| self.publications_per_address.check(&address))
            .map_err(|wait| Error::too_many("levels published", wait))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use axum::http::StatusCode;

    use super::*;
    use crate::limits::Rate;

    /// Uses up one address's burst, and sees that only that address is refused.
    #[track_caller]
    fn assert_held_to(rate: Rate, words: &str, count: fn(&Rates, IpAddr, u128) -> Result<()>) {
        let (rates, began) = (Rates::new(), Instant::now());
        let (eager, other) = (IpAddr::from([192, 0, 2, 1]), IpAddr::from([192, 0, 2, 2]));
        let burst = u128::from(rate.burst);
        let (allowed, refusal) = (0..10 * burst)
            .find_map(|n| Some((n, count(&rates, eager, n).err()?)))
            .expect("a refusal");
        let refilled = began.elapsed().as_nanos() / rate.refill.as_nanos();
        assert!(
            (burst..=burst + refilled + 1).contains(&allowed),
            "{allowed}"
        );
        assert_eq!(refusal.status, StatusCode::TOO_MANY_REQUESTS);
        assert!(refusal.message.contains(words), "{refusal}");
        assert!(count(&rates, other, 0).is_ok());
    }

    #[test]
    fn an_address_is_held_to_its_requests() {
        assert_held_to(
            limits::REQUESTS_PER_ADDRESS,
            "requests",
            |rates, from, _| rates.count_request(from, &Method::GET),
        );
    }

    #[test]
    fn an_address_is_held_to_its_changes() {
        assert_held_to(limits::WRITES_PER_ADDRESS, "changes", |rates, from, _| {
            rates.count_request(from, &Method::POST)
        });
    }

    #[test]
    fn an_address_is_held_to_its_publications_however_many_players_it_has() {
        assert_held_to(
            limits::PUBLICATIONS_PER_ADDRESS,
            "levels",
            |rates, from, n| rates.count_publication(from, PlayerKey::of(&n.to_le_bytes())),
        );
    }
}
