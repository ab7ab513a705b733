//! Exponential backoff with jitter, for everything that retries.

use rand::Rng;
use rand_pcg::Pcg32;

/// A longer `Retry-After` is cut to this, so that a wrong header cannot stop the page for days.
const LONGEST_RETRY_AFTER_MS: u32 = 60 * 60 * 1000;

#[derive(Clone, Debug)]
pub struct Backoff {
    first_ms: u32,
    longest_ms: u32,
    ceiling_ms: u32,
    random: Pcg32,
}

impl Backoff {
    /// The ceiling on the delay starts at `first_ms`, and doubles up to `longest_ms`.
    pub fn new(first_ms: u32, longest_ms: u32, seed: u64) -> Self {
        Self {
            first_ms,
            longest_ms,
            ceiling_ms: first_ms,
            random: Pcg32::new(seed, 0),
        }
    }

    /// Counts a failure, and gives the wait before the next attempt: between half the ceiling and
    /// all of it, and never less than `retry_after_ms`. Jitter is added on top of that too, since
    /// the server tells many pages the same time.
    pub fn next_delay_ms(&mut self, retry_after_ms: Option<u32>) -> u32 {
        let half_ms = self.ceiling_ms / 2;
        self.ceiling_ms = self.ceiling_ms.saturating_mul(2).min(self.longest_ms);
        let least_ms = half_ms.max(retry_after_ms.unwrap_or(0).min(LONGEST_RETRY_AFTER_MS));
        least_ms + self.random.next_u32() % (half_ms + 1)
    }

    /// Starts again from the shortest delay, after a success.
    pub fn reset(&mut self) {
        self.ceiling_ms = self.first_ms;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn delays_double_up_to_the_limit_until_a_reset() {
        let mut backoff = Backoff::new(1000, 6000, 1);
        for ceiling_ms in [1000, 2000, 4000, 6000, 6000] {
            assert!((ceiling_ms / 2..=ceiling_ms).contains(&backoff.next_delay_ms(None)));
        }
        backoff.reset();
        assert!(backoff.next_delay_ms(None) <= 1000);
    }

    fn first_delays(retry_after_ms: Option<u32>) -> (Option<u32>, Option<u32>) {
        let delays =
            (0..5000).map(|seed| Backoff::new(100, 6000, seed).next_delay_ms(retry_after_ms));
        (delays.clone().min(), delays.max())
    }

    #[test]
    fn jitter_spreads_pages_over_the_upper_half() {
        assert_eq!(first_delays(None), (Some(50), Some(100)));
    }

    #[test]
    fn retry_after_is_a_minimum_with_jitter_on_top() {
        assert_eq!(first_delays(Some(20_000)), (Some(20_000), Some(20_050)));
        assert_eq!(first_delays(Some(0)), first_delays(None));
        assert_eq!(first_delays(Some(u32::MAX)).0, Some(LONGEST_RETRY_AFTER_MS));
    }
}
