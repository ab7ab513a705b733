//! A jump pressed just after a ledge.

use flagrush_shared::{
    course::Course,
    keys::{Keys, Tape},
    level::Catalog,
    run::{LATE_JUMP_TICKS, LateJumps, Run},
    sim::EventKind,
};

/// Plays `pressed` as a page does, and gives the run, its tape and the jumps that were heard.
fn play(course: &Course, pressed: &Tape) -> (Run, Tape, usize) {
    let (mut run, mut tape) = (Run::new(course.clone()), Tape::default());
    let (mut late_jumps, mut events) = (LateJumps::default(), Vec::new());
    for keys in pressed.iter() {
        late_jumps.forgive(&mut run, &mut tape, keys, &mut events);
        tape.push(keys);
        run.step_with_events(keys, &mut events);
    }
    (
        run,
        tape,
        events
            .iter()
            .filter(|it| it.kind == EventKind::Jumped)
            .count(),
    )
}

#[test]
fn up_to_four_ticks_late_is_the_jump_from_the_last_tick_on_the_ground() {
    let course = Course::Level(Catalog::built_in().get("1-1").unwrap().level.clone());
    let mut run = Run::new(course.clone());
    while run.racer().body.grounded || run.tick() == 0 {
        run.step(Keys::RIGHT);
    }
    let jump_after =
        |ticks: u32| Tape::parse(&format!("{ticks} R\n1 RJ\n{} R", 70 - ticks)).unwrap();
    let takeoff = run.tick() - 1;
    let punctual = Run::replay(course.clone(), &jump_after(takeoff));
    for late in 0..=LATE_JUMP_TICKS + 1 {
        let (run, tape, jumps) = play(&course, &jump_after(takeoff + late));
        assert_eq!(
            run.checksum() == punctual.checksum(),
            late <= LATE_JUMP_TICKS,
            "{late}"
        );
        assert_eq!(jumps, usize::from(late <= LATE_JUMP_TICKS));
        assert_eq!(
            Run::replay(course.clone(), &tape).checksum(),
            run.checksum()
        );
    }
}

#[test]
fn whatever_is_pressed_the_tape_replays_to_the_same_run() {
    let levels = Catalog::built_in();
    let levels = levels
        .entries()
        .iter()
        .map(|entry| Course::party(entry.level.clone()));
    for course in levels.chain([Course::Endless(3)]) {
        for period in 23..47 {
            let pressed = Tape::parse(&format!("{period} R\n1 RJ\n").repeat(40)).unwrap();
            let (run, tape, _) = play(&course, &pressed);
            assert_eq!(
                Run::replay(course.clone(), &tape).checksum(),
                run.checksum()
            );
        }
    }
}
