//! The playtest bot, run as its users run it.

use std::process::Command;

use serde_json::Value;

/// Gives the exit status and the report.
fn playtest(level: &str, text: &str) -> (Option<i32>, Value) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level.txt"), text).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_playtest"))
        .arg(level)
        .current_dir(&folder)
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    if let Some(screenshot) = report["screenshot"].as_str() {
        assert!(
            std::fs::read(folder.path().join(screenshot))
                .unwrap()
                .starts_with(b"\x89PNG")
        );
    }
    (output.status.code(), report)
}

#[test]
fn it_finishes_a_built_in_level() {
    let (status, report) = playtest("1-1", "");
    assert_eq!(
        (status, &report["finished"], &report["matches_rules"]),
        (Some(0), &true.into(), &true.into())
    );
}

#[test]
fn it_walks_up_to_the_wall_that_blocks_a_file() {
    let text = format!(
        "{}.S..........=..|.\n{}",
        "............=....\n".repeat(12),
        "#################\n".repeat(2)
    );
    let (status, report) = playtest("level.txt", &text);
    assert_eq!((status, &report["finished"]), (Some(1), &false.into()));
    assert!(
        (11..=12).contains(&report["column"].as_i64().unwrap()),
        "{report}"
    );
}

#[test]
fn it_refuses_a_file_that_is_no_level() {
    assert_eq!(playtest("level.txt", "hello"), (Some(2), Value::Null));
}
