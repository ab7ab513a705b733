//! Makes a run's signature by replaying its start.

use std::mem::replace;

use flagrush_shared::{
    course::Course,
    keys::{Keys, Tape},
    run::Run,
    sim::EventKind,
};

use super::{Input, Signature};

/// Two minutes.
const MAX_TICKS: u16 = 7_200;
/// In each view.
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
                if is_down != held.has(key) {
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
                match event.kind {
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
            if keys.direction() != held.direction() {
                push(effects, tick, (keys.direction() + 1) as u8, true);
            }
            held = keys;
        }
        signature
    }
}

/// An input says nothing new if it comes with the one before, or as long after it as the last
/// time: that is one movement of the hand, a habit or a turbo button.
fn push(inputs: &mut Vec<Input>, tick: u16, kind: u8, is_timed: bool) {
    if inputs.len() == MAX_INPUTS {
        return;
    }
    let gap = inputs.last().map(|last| tick - last.tick);
    let last_time = inputs.windows(2).rfind(|pair| pair[1].kind == kind);
    let is_predictable =
        gap == Some(0) || last_time.is_some_and(|pair| gap == Some(pair[1].tick - pair[0].tick));
    inputs.push(Input {
        tick,
        kind,
        is_timed: is_timed && !is_predictable,
    });
}
