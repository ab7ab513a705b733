//! Stored runs must mean tomorrow what they mean today.
//!
//! Each golden replay is a keys file, beside a frozen copy of its level, whose `golden:` line pins
//! the result and every tick on the way. If one fails, a rule has changed: undo that. These files
//! are never recorded again; a new `RULES_VERSION` gets new files beside them.

use std::{fs, path::Path};

use flagrush_shared::{
    course::{Course, Mode},
    run::{Recording, Run},
};
use sha2::{Digest, Sha256};

use super::fixture::level;

fn play(recording: &Recording, course: Course) -> String {
    let mut run = Run::new(course);
    let mut trace = Sha256::new();
    for keys in recording.tape.iter() {
        run.step(keys);
        trace.update(format!("{} {}\n", run.trace_line(), run.score()));
    }
    let result = serde_json::to_string(&run.summary()).unwrap();
    format!("golden: {} {result}", hex::encode(&trace.finalize()[..8]))
}

#[test]
fn golden_replays_play_as_recorded() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules/golden");
    let mut changed = Vec::new();
    let mut modes = Vec::new();
    for file in fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if file.extension().unwrap() != "keys" {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap();
        let recording = Recording::parse(&text).unwrap();
        let spec = &recording.spec;
        let frozen =
            || level(&fs::read_to_string(folder.join(format!("{}.txt", spec.level))).unwrap());
        let course = match spec.mode {
            Mode::Race => Course::Level(frozen()),
            Mode::Party => Course::party(frozen()),
            Mode::Campaign => Course::World([frozen()].into()),
            Mode::Endless => Course::Endless(spec.seed),
        };
        assert_eq!(spec.check(&course), Ok(()), "{file:?}");
        modes.push(spec.mode);
        let played = play(&recording, course);
        if !text.lines().any(|line| line == played) {
            changed.push(format!("{} gives {played}", file.display()));
        }
    }
    assert!(changed.is_empty(), "\n{}", changed.join("\n"));
    assert!(Mode::ALL.iter().all(|mode| modes.contains(mode)));
}
