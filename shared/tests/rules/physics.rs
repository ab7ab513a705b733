//! Each case is a level, the keys pressed, and the trace that must come out.

use std::{fs, path::Path, sync::Arc};

use flagrush_shared::{
    course::{Course, Mode},
    level::Level,
    run::{Recording, Run},
};
use serde_json::Value;

fn check(level_file: &Path) {
    let read = |ending| fs::read_to_string(level_file.with_extension(ending)).unwrap();
    let level = Arc::new(Level::parse(&read("txt")).unwrap());
    let recording = Recording::parse(&read("keys")).unwrap();
    let mut run = Run::new(match recording.spec.mode {
        Mode::Campaign => Course::World([level].into()),
        _ => Course::Level(level),
    });
    let trace = read("trace");
    let (ticks, result) = trace.trim_end().rsplit_once('\n').unwrap();
    for (keys, expected) in recording.tape.iter().zip(ticks.lines()) {
        run.step(keys);
        assert_eq!(run.trace_line(), expected, "{level_file:?}");
    }
    let summary = serde_json::to_value(run.summary()).unwrap();
    for (field, value) in serde_json::from_str::<Value>(result)
        .unwrap()
        .as_object()
        .unwrap()
    {
        assert_eq!(&summary[field], value, "{field} of {level_file:?}");
    }
}

#[test]
fn every_case_gives_its_trace() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules/cases");
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let levels: Vec<_> = files
        .filter(|file| file.extension().unwrap() == "txt")
        .collect();
    assert_eq!(levels.len(), 11);
    levels.iter().for_each(|level| check(level));
}
