//! What a page remembers of a racer's way: for places, for gaps, and for the photo finish.

use crate::{level::TILE, room::Timeline, run::Run};

/// The ticks of progress that are remembered, which covers the longest delay of a rival.
const RECENT_TICKS: usize = 96;
const MARK_SPACING: i64 = TILE / 4;
/// A racer's states are kept from this near the flagpole, and no more than this many.
const APPROACH: i64 = 10 * TILE;
const APPROACH_TICKS: usize = 60;

pub struct Trace {
    recent_progress: [i64; RECENT_TICKS],
    /// The tick on which the racer first passed each mark, from `first_mark` on.
    passed: Vec<u32>,
    first_mark: i64,
    approach: Vec<(u32, Run)>,
}

impl Trace {
    pub fn new(timeline: &Timeline) -> Trace {
        let progress = timeline.run().progress();
        Trace {
            recent_progress: [progress; RECENT_TICKS],
            passed: Vec::new(),
            first_mark: progress / MARK_SPACING + 1,
            approach: Vec::new(),
        }
    }

    pub fn record(&mut self, timeline: &Timeline) {
        let (tick, run) = (timeline.tick(), timeline.run());
        let progress = run.progress();
        self.recent_progress[tick as usize % RECENT_TICKS] = progress;
        let Some(level) = run.level().filter(|_| timeline.ticks_since_end() == 0) else {
            return;
        };
        let marks = (progress / MARK_SPACING + 1 - self.first_mark).max(0) as usize;
        self.passed.resize(self.passed.len().max(marks), tick);
        if level.finish_x() - progress <= APPROACH {
            if self.approach.len() == APPROACH_TICKS {
                self.approach.remove(0);
            }
            self.approach.push((tick, run.clone()));
        }
    }

    /// Forgets what came after `tick`.
    pub fn roll_back(&mut self, tick: u32) {
        self.passed
            .truncate(self.passed.partition_point(|&passed| passed <= tick));
        self.approach.retain(|state| state.0 <= tick);
    }

    /// How far along the racer was on `tick`, or as near to it as is known by the `latest`.
    pub fn progress_at(&self, tick: u32, latest: u32) -> i64 {
        let tick = tick
            .min(latest)
            .max(latest.saturating_sub(RECENT_TICKS as u32 - 1));
        self.recent_progress[tick as usize % RECENT_TICKS]
    }

    /// The tick on which the racer first got this far. None if the page did not see that.
    pub fn tick_at(&self, progress: i64) -> Option<u32> {
        let mark = usize::try_from(progress / MARK_SPACING - self.first_mark).ok()?;
        self.passed.get(mark).copied()
    }

    /// The racer's run on one of its last ticks before the flagpole, or on the nearest that is kept.
    pub fn approach_at(&self, tick: u32) -> Option<&Run> {
        let index = self.approach.partition_point(|state| state.0 < tick);
        Some(&self.approach.get(index).or(self.approach.last())?.1)
    }
}
