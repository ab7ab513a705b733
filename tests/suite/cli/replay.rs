//! `flagrush replay`.

use std::{fs, path::Path};

use flagrush_shared::protocol::api::Saved;
use flagrush_tests::server::{Server, courses::flat};
use serde_json::Value;

use super::{assert_one_line, flagrush, printed, refusal};

#[test]
fn traces_are_those_of_the_physics_cases() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/tests/rules/cases");
    let paths = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let traces: Vec<_> = paths
        .filter(|path| path.extension().unwrap() == "trace")
        .collect();
    assert!(traces.len() >= 11);
    for path in traces {
        let case = path.file_stem().unwrap().to_str().unwrap();
        let found = printed(flagrush(
            &folder,
            &[
                "replay",
                &format!("{case}.txt"),
                &format!("{case}.keys"),
                "--trace",
            ],
        ));
        let expected = fs::read_to_string(&path).unwrap();
        let [(found_ticks, found), (ticks, result)] =
            [&found, &expected].map(|trace| trace.trim_end().rsplit_once('\n').unwrap());
        assert_eq!(found_ticks, ticks, "{case}");
        let [found, result] =
            [found, result].map(|json| serde_json::from_str::<Value>(json).unwrap());
        for (field, value) in result.as_object().unwrap() {
            assert_eq!(&found[field], value, "{case}: {field}");
        }
    }
}

#[test]
fn files_from_notepad_play_like_clean_ones() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("level", flat("Höhe", 20)),
        ("keys", "3 -\n700 R\n".to_owned()),
    ] {
        let wide = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide: Vec<_> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write(folder.path().join(format!("wide-{name}.txt")), wide).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    let clean = printed(flagrush(&folder, &["replay", "level", "keys"]));
    assert!(clean.contains("\"finished\":true"));
    assert_eq!(
        printed(flagrush(
            &folder,
            &["replay", "wide-level.txt", "wide-keys.txt"]
        )),
        clean
    );
}

#[test]
fn a_windows_1252_level_loads_with_a_warning_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let latin: Vec<u8> = flat("Höhe \u{80}", 20).chars().map(|c| c as u8).collect();
    fs::write(folder.path().join("latin.txt"), latin).unwrap();
    let output = flagrush(&folder, &["check", "--json", "latin.txt"]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["name"], "Höhe €");
    let warning = String::from_utf8(output.stderr).unwrap();
    assert!(
        warning.contains("latin.txt") && warning.contains("Windows-1252"),
        "{warning}"
    );
}

#[test]
fn keys_play_only_on_the_level_that_they_name() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("first.keys", "level: 1-1\n10 R");
    write("world.keys", "mode: campaign\nlevel: 1-1\n10 R");
    write("hop.keys", "level: hop\n10 R");
    write("hop.txt", &flat("Hop", 20));
    write("copy.txt", include_str!("../../../levels/1-1.txt"));
    let replay = |level, keys| flagrush(&folder, &["replay", level, keys]);
    for (level, keys) in [
        ("1-1", "first.keys"),
        ("copy.txt", "first.keys"),
        ("./hop.txt", "hop.keys"),
    ] {
        assert!(replay(level, keys).status.success(), "{keys} on {level}");
    }
    for (level, keys) in [
        ("1-2", "first.keys"),
        ("hop.txt", "first.keys"),
        ("1-2", "world.keys"),
    ] {
        assert_one_line(replay(level, keys), "the keys are for level 1-1");
    }
}

#[test]
fn bad_input_is_named_with_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("good.keys", "10 R");
    write("empty.keys", "");
    write("bad.keys", "10 R\nfast");
    write("other.keys", &format!("version: {}\n10 R", "0".repeat(32)));
    write("bad.txt", &flat("Bad", 20).replace(".S.", "éS$"));
    write("huge.txt", &".".repeat(3 << 20));
    let replay = |level, keys| flagrush(&folder, &["replay", level, keys]);

    assert_one_line(
        replay("1-1", "bad.keys"),
        "bad.keys:2: expected a number of ticks",
    );
    assert_one_line(replay("1-1", "empty.keys"), "has no keys in it");
    assert_one_line(replay("1-1", "missing.keys"), "cannot read missing.keys");
    assert_one_line(replay("1-1", "other.keys"), "another version of the level");
    assert_one_line(
        replay("9-9", "good.keys"),
        "neither a file nor a built-in level (1-1, 1-2",
    );
    assert_one_line(replay("huge.txt", "good.keys"), "may be up to 512 KiB");
    let faults = refusal(replay("bad.txt", "good.keys"));
    assert!(
        faults.contains("bad.txt:15:1") && faults.contains("bad.txt:15:3"),
        "{faults}"
    );
}

#[tokio::test]
async fn a_downloaded_run_replays_to_the_servers_result() {
    let (server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    let ada = server.api().player(1);
    for (board, level) in [("world-1", "1-1"), ("daily", "endless")] {
        let saved: Saved = ada
            .post_run(board, "mode: race", "300 RJ\n100000 -")
            .await
            .json();
        let download = ada
            .get(&format!("api/runs/{}/keys", saved.run.unwrap()))
            .await;
        fs::write(folder.path().join("run.keys"), download.body).unwrap();
        let result: Value =
            serde_json::from_str(&printed(flagrush(&folder, &["replay", level, "run.keys"])))
                .unwrap();
        assert_eq!(result["score"], saved.score, "{board}");
    }
}

#[test]
fn a_track_is_checked_and_replayed_by_its_id() {
    let folder = tempfile::tempdir().unwrap();
    let json = |arguments: &[&str]| -> Value {
        serde_json::from_str(&printed(flagrush(folder.path(), arguments))).unwrap()
    };
    let report = json(&["check", "--json", "track-hard-7"]);
    assert!(report["best_known_ms"].is_u64(), "{report}");
    let keys = format!("level: track-hard-7\n{}", report["keys"].as_str().unwrap());
    fs::write(folder.path().join("run.keys"), keys).unwrap();
    let result = json(&["replay", "track-hard-7", "run.keys"]);
    assert_eq!(result["time_ms"], report["time_ms"]);

    let other = flagrush(folder.path(), &["replay", "track-hard-8", "run.keys"]);
    assert_one_line(other, "the keys are for level track-hard-7");
}
