//! Keeps presses that were meant for a run away from the menu that follows it.

/// 0.8 s. A jump lasts 32 ticks, so someone who jumps on each landing stays well within it.
const QUIET_TICKS: u32 = 48;

/// Is up during a run, and stays up afterwards until the player has stopped pressing the game's
/// controls. It counts ticks, so a stalled page does not use up the wait.
#[derive(Default)]
pub struct MenuGuard {
    ticks_left: u32,
}

impl MenuGuard {
    /// Call it once a frame.
    pub fn update(&mut self, is_steering: bool, ticks: u32) {
        self.ticks_left = if is_steering {
            QUIET_TICKS
        } else {
            self.ticks_left.saturating_sub(ticks)
        };
    }

    pub fn is_up(&self) -> bool {
        self.ticks_left > 0
    }

    /// Whether a press of a game control is to be kept from the menus. If so, the wait restarts.
    pub fn intercept(&mut self) -> bool {
        if self.is_up() {
            self.ticks_left = QUIET_TICKS;
        }
        self.is_up()
    }

    /// The player has asked for a menu, as by pausing, so it works at once.
    pub fn lower(&mut self) {
        self.ticks_left = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_a_run() -> MenuGuard {
        let mut guard = MenuGuard::default();
        guard.update(true, 1);
        guard
    }

    #[test]
    fn holds_for_as_long_as_the_tapping_lasts() {
        for ticks_between_taps in [1, 8, 32, QUIET_TICKS - 1] {
            let mut guard = after_a_run();
            for _ in 0..100 {
                guard.update(false, ticks_between_taps);
                assert!(guard.intercept());
            }
            guard.update(false, QUIET_TICKS);
            assert!(!guard.intercept() && !guard.intercept());
        }
    }

    #[test]
    fn a_menu_that_was_asked_for_works_at_once() {
        let mut guard = after_a_run();
        guard.lower();
        guard.update(false, 0);
        assert!(!guard.intercept());
    }
}
