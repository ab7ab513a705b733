//! A close finish, played again in slow motion.

use flagrush_shared::prediction::{RaceState, Replica};
use flagrush_shared::protocol::Placement;
use flagrush_shared::protocol::time::MILLISECOND;
use flagrush_shared::room::limits::PHOTO_FINISH;
use flagrush_shared::run::Run;
use flagrush_shared::sim::interpolate;

use crate::platform::clock::TICK_MS;

/// It starts this long before the winner's finish, and then stands still on that.
const LEAD_MS: f64 = 550.0;
const SLOWDOWN: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub struct PhotoFinish {
    pub placements: [Placement; 2],
    began_ms: f64,
    /// How long before the winner's finish the picture is.
    before_finish_ms: f64,
}

impl PhotoFinish {
    /// None unless the finish was close, and this page saw it.
    pub fn begin(race: &RaceState, now_ms: f64) -> Option<Self> {
        let replay = Self {
            placements: race.photo_finish()?,
            began_ms: now_ms,
            before_finish_ms: LEAD_MS,
        };
        let is_known = |it: &Placement| {
            race.racer(it.seat)
                .and_then(|racer| replay.moment(racer))
                .is_some()
        };
        replay.placements.iter().all(is_known).then_some(replay)
    }

    /// None once it is over.
    pub fn advance(self, now_ms: f64) -> Option<Self> {
        let elapsed_ms = now_ms - self.began_ms;
        let before_finish_ms = (LEAD_MS - elapsed_ms / SLOWDOWN).max(0.0);
        (elapsed_ms < (PHOTO_FINISH / MILLISECOND) as f64).then_some(Self {
            before_finish_ms,
            ..self
        })
    }

    /// The winner's margin, once the picture is at the line.
    pub fn margin_ms(&self) -> Option<u32> {
        let [first, second] = self.placements.map(Placement::crossing_ms);
        Some(second? - first?).filter(|_| self.before_finish_ms == 0.0)
    }

    /// A racer's run at this moment, and where to draw them.
    pub fn moment<'a>(&self, racer: &'a Replica) -> Option<(&'a Run, (i64, i64))> {
        let ticks =
            (f64::from(self.placements[0].crossing_ms()?) - self.before_finish_ms) / TICK_MS;
        let [from, to] = [0, 1].map(|next| racer.trace.approach_at(ticks as u32 + next));
        let corner = |run: &Run| run.racer().body.corner();
        Some((
            from?,
            interpolate(corner(from?), corner(to?), (ticks.fract() * 1000.0) as i64),
        ))
    }
}
