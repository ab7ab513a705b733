//! Makes a run's signature by replaying its start.

use std::mem::replace;

use flagrush_shared::{
    course::Course,
    keys::{Keys, Tape},
    run::Run,
    sim::EventKind,
};

use super::{Signature, TimedInput};

/// Two minutes.
const MAX_TICKS: u16 = 7_200;
/// Of key changes, of turns, and of jumps and swings. Each has its own, so that padding with one
/// cannot crowd out another.
const MAX_INPUTS: usize = 128;

/// Kinds of effect. Those below are directions, from 0 for left to 2 for right.
const JUMP: u8 = 3;
const SWING: u8 = 4;

pub(super) fn is_action(kind: u8) -> bool {
    kind >= JUMP
}

impl Signature {
    pub fn record(course: Course, tape: &Tape) -> Signature {
        let mut signature = Signature::default();
        let (mut turns, mut actions) = (0, 0);
        let (mut run, mut events) = (Run::new(course), Vec::new());
        let (mut held, mut ticks_on_ground) = (Keys::NONE, 0);
        let (mut takeoff_tick, mut last_jump_hold) = (0, 1);
        for (tick, keys) in (0..MAX_TICKS).zip(tape.iter()) {
            if run.is_over() {
                break;
            }
            ticks_on_ground = if run.racer().body.grounded {
                ticks_on_ground + 1
            } else {
                0
            };
            run.step_with_events(keys, &mut events);

            for (index, (key, _)) in (0..).zip(Keys::LETTERS) {
                let is_down = keys.has(key);
                if is_down != held.has(key) && signature.key_changes.len() < MAX_INPUTS {
                    // Letting go as long after the takeoff as last time repeats the takeoff's timing.
                    let hold = tick - takeoff_tick;
                    let is_habit =
                        key == Keys::JUMP && !is_down && hold == replace(&mut last_jump_hold, hold);
                    push(
                        &mut signature.key_changes,
                        tick,
                        2 * index + u8::from(is_down),
                        !is_habit,
                    );
                }
            }
            if events.iter().any(|event| event.kind == EventKind::Jumped) {
                takeoff_tick = tick;
            }
            let effects = &mut signature.effects;
            for event in events.drain(..) {
                // A held key acts by itself, on the same tick for everyone.
                actions += usize::from(matches!(event.kind, EventKind::Jumped | EventKind::Swung));
                match event.kind {
                    _ if actions > MAX_INPUTS => {}
                    EventKind::Jumped => push(
                        effects,
                        tick,
                        JUMP,
                        ticks_on_ground > 1 && !held.has(Keys::JUMP),
                    ),
                    EventKind::Swung => push(effects, tick, SWING, !held.has(Keys::ATTACK)),
                    _ => {}
                }
            }
            if keys.direction() != held.direction() && run.level().is_some() && turns < MAX_INPUTS {
                turns += 1;
                push(effects, tick, (keys.direction() + 1) as u8, true);
            }
            held = keys;
        }
        signature
    }
}

/// An input says nothing new if it comes with the one before, or as long after it as the last
/// time: that is one movement of the hand, a habit or a turbo button.
fn push(inputs: &mut Vec<TimedInput>, tick: u16, kind: u8, is_timed: bool) {
    let gap = inputs.last().map(|last| tick - last.tick);
    let last_time = inputs.windows(2).rfind(|pair| pair[1].kind == kind);
    let is_predictable =
        gap == Some(0) || last_time.is_some_and(|pair| gap == Some(pair[1].tick - pair[0].tick));
    inputs.push(TimedInput {
        tick,
        kind,
        is_timed: is_timed && !is_predictable,
    });
}

#[cfg(test)]
mod tests {
    use flagrush_shared::search::survive;

    use super::*;

    fn wiggle(tick: u32) -> Keys {
        [Keys::LEFT, Keys::NONE][tick as usize % 2]
    }

    fn assert_copies(course: Course, original: &Tape, copy: &Tape) {
        let [original, copy] = [original, copy].map(|tape| Signature::record(course.clone(), tape));
        assert!(copy.copies(&original, 1));
        let looked_up = copy.segments(1);
        assert!(
            original
                .stored_segments(1)
                .iter()
                .any(|it| looked_up.contains(it))
        );
    }

    #[test]
    fn wiggling_does_not_hide_a_copy_of_a_daily_run() {
        let course = Course::Endless(20_820);
        let original = survive(&Run::new(course.clone()), 3600).unwrap();
        let copy = (0..)
            .zip(original.iter())
            .map(|(tick, keys)| keys | wiggle(tick));
        assert_copies(course, &original, &copy.collect());
    }
}
