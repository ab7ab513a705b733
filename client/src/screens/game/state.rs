//! The state of a solo game, with no browser in it: ticks and keys in, events out.

use flagrush_shared::keys::Keys;
use flagrush_shared::run::Run;

use crate::play::{Ghost, GhostPlayback, RecordedRun};

/// How long a banner stays once the run is moving.
const BANNER_TICKS: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GamePhase {
    /// The clock waits for the first key.
    Ready,
    /// This includes the outro: the flagpole slide, or the fall of a lost life.
    Playing,
    Paused,
    /// Between the levels of a campaign.
    Cleared,
    Results,
}

impl GamePhase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ready => "ready",
            Self::Playing => "playing",
            Self::Paused => "paused",
            Self::Cleared => "cleared",
            Self::Results => "results",
        }
    }

    pub fn is_steering(self) -> bool {
        matches!(self, Self::Ready | Self::Playing)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameEvent {
    BannerExpired,
    /// A checkpoint was passed this far behind the ghost.
    Split {
        gap_ms: i32,
    },
    /// The run has reached a flagpole or been stopped by a death.
    Halted,
    OutroOver,
}

pub struct GameState {
    pub recorded: RecordedRun,
    pub phase: GamePhase,
    pub ghost: Option<GhostPlayback>,
    /// Where an endless run's best is marked on the track.
    pub best_x: Option<i64>,
    banner_ticks: u32,
}

impl GameState {
    pub fn new(recorded: RecordedRun) -> Self {
        Self {
            recorded,
            phase: GamePhase::Ready,
            ghost: None,
            best_x: None,
            banner_ticks: 0,
        }
    }

    pub fn set_ghost(&mut self, ghost: &Ghost) {
        let course = self.recorded.run.course().clone();
        self.ghost = Some(GhostPlayback::new(course, ghost));
    }

    pub fn start_banner(&mut self) {
        self.banner_ticks = BANNER_TICKS;
    }

    /// The title has been read by the time that the run starts, and would hide the first jump.
    pub fn shorten_banner(&mut self) {
        self.banner_ticks = BANNER_TICKS / 2;
    }

    /// Plays the ticks of one frame. `keys` gives the player's for each.
    pub fn advance(&mut self, ticks: u32, keys: &dyn Fn(&Run) -> Keys) -> Vec<GameEvent> {
        let mut events = Vec::new();
        if matches!(self.phase, GamePhase::Ready | GamePhase::Paused) {
            return events;
        }
        let recorded = &mut self.recorded;
        let (was_halted, splits) = (recorded.is_halted(), recorded.splits.len());
        for _ in 0..ticks {
            recorded.play(keys(&recorded.run));
        }
        if self.phase != GamePhase::Playing {
            return events;
        }
        if self.banner_ticks > 0 && !recorded.is_halted() {
            self.banner_ticks = self.banner_ticks.saturating_sub(ticks);
            events.extend((self.banner_ticks == 0).then_some(GameEvent::BannerExpired));
        }
        if let Some(ghost) = &mut self.ghost {
            ghost.catch_up_with(recorded);
            let gap_ms = ghost.gap_ms(recorded);
            let gap_ms = gap_ms.filter(|_| recorded.splits.len() > splits);
            events.extend(gap_ms.map(|gap_ms| GameEvent::Split { gap_ms }));
        }
        events.extend((recorded.is_halted() && !was_halted).then_some(GameEvent::Halted));
        events.extend(recorded.is_outro_over().then_some(GameEvent::OutroOver));
        events
    }
}

#[cfg(test)]
mod tests {
    use flagrush_shared::keys::Tape;

    use super::*;
    use crate::play::short_level;

    fn race() -> GameState {
        GameState::new(RecordedRun::new(Run::race(short_level())))
    }

    #[test]
    fn the_clock_stands_until_the_start_and_while_paused() {
        let mut state = race();
        let phases = [GamePhase::Ready, GamePhase::Playing, GamePhase::Paused];
        let ticks = phases.map(|phase| {
            state.phase = phase;
            state.advance(10, &|_| Keys::RIGHT);
            state.recorded.run.tick()
        });
        assert_eq!(ticks, [0, 10, 10]);
    }

    #[test]
    fn a_race_reports_each_event_once_at_any_frame_rate() {
        for ticks_per_frame in [1, 4] {
            let mut state = race();
            state.set_ghost(&Ghost {
                name: String::new(),
                tape: Tape::parse("300 R").unwrap(),
            });
            state.phase = GamePhase::Playing;
            state.shorten_banner();
            let mut events = Vec::new();
            for _ in 0..1000 {
                events.extend(state.advance(ticks_per_frame, &|_| Keys::RIGHT));
                if events.contains(&GameEvent::OutroOver) {
                    state.phase = GamePhase::Results;
                }
            }
            let expected = [
                GameEvent::Split { gap_ms: 0 },
                GameEvent::BannerExpired,
                GameEvent::Halted,
                GameEvent::OutroOver,
            ];
            assert_eq!(events.len(), expected.len(), "{events:?}");
            assert!(expected.iter().all(|event| events.contains(event)));
        }
    }
}
