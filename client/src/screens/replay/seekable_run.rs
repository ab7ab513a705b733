//! A recorded run that can be entered at any tick.

use flagrush_shared::course::Course;
use flagrush_shared::keys::Tape;
use flagrush_shared::run::Run;

/// A seek plays fewer ticks than this, however long the run is.
const TICKS_PER_KEYFRAME: u32 = 256;

pub struct SeekableRun {
    pub tape: Tape,
    /// The run at tick 0, and after every [`TICKS_PER_KEYFRAME`] more.
    keyframes: Vec<Run>,
    /// The ticks on which a campaign's later levels begin.
    pub stages: Vec<u32>,
}

impl SeekableRun {
    pub fn new(course: Course, mut tape: Tape) -> Self {
        let mut run = Run::new(course);
        let (mut keyframes, mut stages) = (vec![run.clone()], Vec::new());
        while run.tick() < tape.ticks() && !run.is_over() {
            run.step(tape.at(run.tick()));
            if run.stage() > stages.len() {
                stages.push(run.tick() - 1);
            }
            if run.tick().is_multiple_of(TICKS_PER_KEYFRAME) {
                keyframes.push(run.clone());
            }
        }
        tape.truncate(run.tick());
        Self {
            tape,
            keyframes,
            stages,
        }
    }

    /// The run after `tick` ticks, or at its end.
    pub fn at(&self, tick: u32) -> Run {
        let tick = tick.min(self.tape.ticks());
        let mut run = self.keyframes[(tick / TICKS_PER_KEYFRAME) as usize].clone();
        for played in run.tick()..tick {
            run.step(self.tape.at(played));
        }
        run
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use flagrush_shared::level::Level;

    use super::*;

    #[test]
    fn seeking_gives_the_run_as_played_from_the_start() {
        let (sky, ground) = (".".repeat(70) + "\n", "#".repeat(70) + "\n");
        let text = format!(
            "{}.S{}|...\n{ground}{ground}",
            sky.repeat(12),
            ".".repeat(64)
        );
        let level = Arc::new(Level::parse(&text).unwrap());
        let campaign = Course::World([level.clone(), level.clone(), level.clone()].into());
        for course in [campaign.clone(), Course::Level(level), Course::Endless(7)] {
            let tape = Tape::parse("100 R\n300 RJ\n5000 R").unwrap();
            let seekable_run = SeekableRun::new(course.clone(), tape.clone());
            let mut run = Run::new(course);
            while !run.is_over() {
                assert_eq!(seekable_run.at(run.tick()).snapshot(), run.snapshot());
                run.step(tape.at(run.tick()));
            }
            assert_eq!(seekable_run.tape.ticks(), run.tick());
            assert_eq!(seekable_run.at(u32::MAX).snapshot(), run.snapshot());
        }

        let seekable_run = SeekableRun::new(campaign, Tape::parse("5000 R").unwrap());
        let stages_around = |&tick: &u32| {
            [
                seekable_run.at(tick).stage(),
                seekable_run.at(tick + 1).stage(),
            ]
        };
        assert_eq!(
            seekable_run
                .stages
                .iter()
                .map(stages_around)
                .collect::<Vec<_>>(),
            [[0, 1], [1, 2]]
        );
    }
}
