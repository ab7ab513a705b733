//! From presses and releases, which come at any time, to the keys of each tick.

use flagrush_shared::keys::Keys;

/// A jump pressed this many ticks before landing still counts.
const JUMP_BUFFER_TICKS: u8 = 6;

/// Something that holds keys down.
#[derive(PartialEq, Eq)]
pub enum Source {
    /// A physical key, by `KeyboardEvent.code`.
    Key(String),
    Pointer(i32),
    Gamepad,
}

#[derive(Default)]
pub struct Controls {
    holds: Vec<(Source, Keys)>,
    /// Pressed since the last tick, and perhaps already released.
    taps: Keys,
    jump_wanted_ticks: u8,
}

impl Controls {
    /// Sets what `source` holds from now on.
    pub fn hold(&mut self, source: Source, keys: Keys) {
        let before = self
            .holds
            .iter()
            .position(|hold| hold.0 == source)
            .map(|at| self.holds.swap_remove(at).1);
        self.tap(keys.without(before.unwrap_or_default()));
        if keys != Keys::NONE {
            self.holds.push((source, keys));
        }
    }

    pub fn tap(&mut self, keys: Keys) {
        self.taps = self.taps | keys;
    }

    pub fn forget_taps(&mut self) {
        self.taps = Keys::NONE;
        self.jump_wanted_ticks = 0;
    }

    pub fn held(&self) -> Keys {
        self.holds
            .iter()
            .fold(Keys::NONE, |keys, hold| keys | hold.1)
    }

    pub fn is_active(&self) -> bool {
        !self.holds.is_empty() || self.taps != Keys::NONE
    }

    pub fn next(&mut self, grounded: bool) -> Keys {
        let taps = std::mem::take(&mut self.taps);
        let mut keys = self.held() | taps;
        if grounded {
            if std::mem::take(&mut self.jump_wanted_ticks) > 0 {
                keys = keys | Keys::JUMP;
            }
        } else if taps.has(Keys::JUMP) {
            // The jump itself comes on the tick after the landing.
            self.jump_wanted_ticks = JUMP_BUFFER_TICKS + 1;
        } else {
            self.jump_wanted_ticks = self.jump_wanted_ticks.saturating_sub(1);
        }
        keys
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(code: &str) -> Source {
        Source::Key(code.into())
    }

    fn tapped_jump() -> Controls {
        let mut controls = Controls::default();
        controls.hold(key("Space"), Keys::JUMP);
        controls.hold(key("Space"), Keys::NONE);
        controls
    }

    /// Jumps made after a tap whose own tick is followed by `ticks` more, the last one landing.
    fn jumps_after_landing_in(ticks: u32) -> usize {
        let mut controls = tapped_jump();
        for _ in 0..=ticks {
            controls.next(false);
        }
        (0..10)
            .filter(|_| controls.next(true).has(Keys::JUMP))
            .count()
    }

    #[test]
    fn a_press_shorter_than_a_tick_jumps_once() {
        let mut controls = tapped_jump();
        assert_eq!(
            [controls.next(true), controls.next(true)],
            [Keys::JUMP, Keys::NONE]
        );
    }

    #[test]
    fn a_tap_up_to_six_ticks_before_landing_jumps_once() {
        assert_eq!([0, 3, 6, 7].map(jumps_after_landing_in), [1, 1, 1, 0]);
    }

    #[test]
    fn a_key_stays_down_while_any_source_holds_it() {
        let mut controls = Controls::default();
        controls.hold(key("KeyD"), Keys::RIGHT);
        controls.hold(Source::Pointer(1), Keys::RIGHT);
        controls.next(true);
        controls.hold(key("KeyD"), Keys::NONE);
        assert_eq!(controls.next(true), Keys::RIGHT);
        controls.hold(Source::Pointer(1), Keys::LEFT);
        assert_eq!(controls.next(true), Keys::LEFT);
    }
}
