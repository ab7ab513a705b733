//! Level files as people save them, and what is said of bad ones.

use flagrush_shared::level::{Catalog, Draft, Level, MAX_COLUMNS, Problem, Style, Theme, Tile};
use proptest::{collection::vec, prelude::*, sample::Index};

use super::fixture::{grid, seeded, text};

fn clean() -> String {
    format!(
        "name: 旗の谷 وادي\ntime: 250\ntheme: sky\n\n{}",
        text(&["..?b", ".S....C", "#"])
    )
}

fn faults(text: &str) -> Vec<(u32, u32, Problem)> {
    let faults = Level::parse(text).expect_err("faults").into_iter();
    faults
        .map(|fault| (fault.line, fault.column, fault.problem))
        .collect()
}

fn problems(text: &str) -> Vec<Problem> {
    faults(text)
        .into_iter()
        .map(|(_, _, problem)| problem)
        .collect()
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let clean = clean();
    let level = Level::parse(&clean).unwrap();
    assert_eq!(
        (level.name.as_str(), level.time, level.theme()),
        ("旗の谷 وادي", 250, Theme::Sky)
    );
    let each_row = |wrap: fn(&str) -> String| -> String {
        let line = |line: &str| if line.len() == 60 { wrap(line) } else { line.to_owned() } + "\n";
        clean.lines().map(line).collect()
    };
    let variants = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        clean.replace('\n', " \t\u{a0}\n\n"),
        clean.trim_end().to_owned(),
        clean
            .replace("name:", "NAME :")
            .replace("theme: sky", "Theme:Sky"),
        each_row(|row| format!("    \"{row}\",")),
        each_row(|row| format!("\t'{row}' +")),
        each_row(|row| format!("  \"{row}\\n\"")),
        each_row(|row| format!("“{row}”,")) + "];",
        each_row(|row| format!("'{row}',"))
            .replacen('\'', "['", 1)
            .trim_end_matches([',', '\n'])
            .to_owned()
            + "]",
        each_row(|row| format!("\"{row}\",")).replacen('"', "{\n\"", 1) + "};",
    ];
    for variant in variants {
        assert_eq!(Level::parse(&variant).as_ref(), Ok(&level), "{variant}");
    }
}

#[test]
fn a_bare_grid_is_a_level() {
    let level = Level::parse(&text(&[".S", "#"])).unwrap();
    assert_eq!(
        (level.time, level.style, level.theme()),
        (300, Style::Classic, Theme::Overworld)
    );
}

#[test]
fn all_faults_come_at_once_with_their_places() {
    let mut rows: Vec<String> = grid(&["..@@", ".S", "#"])
        .lines()
        .map(String::from)
        .collect();
    rows[0].pop();
    rows[11] = format!("  \"{}\",", rows[11]);
    let text = format!("colour: red\ntime: soon\n{}", rows.join("\n"));
    assert_eq!(
        faults(&text),
        [
            (1, 1, Problem::UnknownKey),
            (2, 1, Problem::BadTime),
            (
                3,
                60,
                Problem::Ragged {
                    found: 59,
                    expected: 60
                }
            ),
            (3, 60, Problem::NoPole),
            (14, 6, Problem::UnknownTile('@')),
        ]
    );
}

#[test]
fn each_mistake_has_its_own_message() {
    let fine = text(&[".S", "#"]);
    let past_pole = |glyph| format!("{:.<59}{glyph}", "");
    let early_pole = |row: &str| grid(&["....|", row, "#"]);
    let cases = [
        (String::new(), Problem::RowCount(0)),
        (
            fine.replacen(&format!("{:#<60}\n", ""), "", 1),
            Problem::RowCount(14),
        ),
        (format!("{:.<60}\n{fine}", ""), Problem::RowCount(16)),
        (text(&[".......=", "..", "..", "#"]), Problem::StartInWall),
        (text(&["###", "#S#", "#"]), Problem::StartInWall),
        (early_pole(&past_pole('S')), Problem::StartPastPole),
        (early_pole("S....C"), Problem::PastPole(Tile::Checkpoint)),
        (text(&["S.S", "#"]), Problem::OnlyOne(Tile::Start)),
        (
            text(&["S.i", "#"]),
            Problem::WrongStyle(Tile::Candle, Style::Hunter),
        ),
        (text(&["S.p", "#"]), Problem::LurkerOffPipe),
        (text(&["S.v>", "#"]), Problem::HalfAMouth),
        (text(&["S.v2", "#"]), Problem::NoExit(2)),
        (text(&["S.^2", "#"]), Problem::NoEntrance(2)),
        (text(&["S.v2.^2.^2", "#"]), Problem::RepeatedExit(2)),
        (text(&["......=", "S.v2.^2", "#"]), Problem::BlockedExit),
        (
            text(&[&"f".repeat(25), &"w".repeat(25), "S", "#"]),
            Problem::Crowded,
        ),
        (
            format!("{fine}area: a\n{}", grid(&["C", "#"])),
            Problem::NotInMainArea(Tile::Checkpoint),
        ),
        (format!("time: 1\nTIME: 2\n{fine}"), Problem::RepeatedKey),
        (format!("name: \u{1b}[31m\n{fine}"), Problem::BadName),
        (format!("theme: moon\n{fine}"), Problem::UnknownTheme),
    ];
    for (text, problem) in cases {
        assert_eq!(problems(&text), [problem], "{text}");
    }
}

#[test]
fn the_limits_are_met_and_then_refused_with_one_fault() {
    let wide = |columns: usize| text(&[&format!("{:.<1$}", "S", columns - 4), "#"]);
    assert_eq!(
        Level::parse(&wide(MAX_COLUMNS))
            .unwrap()
            .main()
            .columns
            .len(),
        2000
    );
    assert_eq!(problems(&wide(MAX_COLUMNS + 1)), [Problem::TooWide(2001)]);
    assert_eq!(problems(&"\n".repeat(1 << 20)), [Problem::TooBig]);
    let areas = |more| wide(60) + &format!("area:\n{}", grid(&["#"])).repeat(more);
    assert!(Level::parse(&areas(7)).is_ok());
    assert_eq!(problems(&areas(8)), [Problem::TooManyAreas]);
    assert_eq!(
        problems(&"@$\n".repeat(5000)).last(),
        Some(&Problem::TooManyFaults)
    );
}

#[test]
fn the_version_follows_play_and_not_looks() {
    let version = |text: &str| Level::parse(text).unwrap().version;
    let clean = clean();
    let redecorated = clean
        .replace("sky", "dusk")
        .replace('旗', "Flag")
        .replace('#', "=");
    assert_eq!(version(&redecorated), version(&clean));
    for changed in [
        clean.replace("250", "251"),
        clean.replace("?b", "b?"),
        clean.replace(".|", "|."),
    ] {
        assert_ne!(version(&changed), version(&clean));
    }
}

#[test]
fn every_built_in_level_survives_being_written_out() {
    for entry in Catalog::built_in().entries() {
        assert_eq!(
            Level::parse(&entry.level.to_text()).as_ref(),
            Ok(&*entry.level)
        );
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_file_gives_a_level_or_placed_faults(
        edits in vec((any::<Index>(), 0usize..3, "[ -~\r\n\t旗]{0,2}|area:\n|v1|\\^1"), 0..8),
    ) {
        let mut chars: Vec<char> = clean().chars().collect();
        for (at, removed, added) in edits {
            let at = at.index(chars.len() - removed);
            chars.splice(at..at + removed, added.chars());
        }
        let text: String = chars.into_iter().collect();
        match Level::parse(&text) {
            Ok(level) => prop_assert_eq!(Draft::parse(&level.to_text()), Ok(level.to_draft())),
            Err(faults) => {
                let lines = text.split(['\r', '\n']).count() as u32;
                prop_assert!(!faults.is_empty());
                prop_assert!(faults.iter().all(|f| (1..=lines).contains(&f.line) && f.column >= 1));
            }
        }
    }
}
