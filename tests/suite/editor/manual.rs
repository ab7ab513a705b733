//! `docs/levels.md` against the code.

use std::sync::Arc;

use flagrush_shared::level::{Level, Style, Theme, Tile};
use flagrush_shared::search::Check;

const MANUAL: &str = include_str!("../../../docs/levels.md");

#[test]
fn every_tile_theme_style_and_header_key_is_described() {
    for tile in Tile::ALL {
        let glyph = format!("`{}`", tile.glyph()).replace('|', "\\|");
        let first_cell = |line: &'static str| line.strip_prefix("| ")?.split(" | ").next();
        assert!(
            MANUAL
                .lines()
                .filter_map(first_cell)
                .any(|cell| cell.contains(&glyph)),
            "{tile:?} has no row"
        );
    }
    let keys = ["name", "time", "theme", "style", "area"];
    for word in Theme::ALL
        .map(Theme::name)
        .into_iter()
        .chain(Style::ALL.map(Style::name))
        .chain(keys)
    {
        assert!(MANUAL.contains(&format!("`{word}`")), "{word} is missing");
    }
}

#[test]
fn every_example_can_be_finished_and_earns_no_note() {
    let examples: Vec<&str> = MANUAL
        .split("```level\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .collect();
    assert!(examples.len() >= 2);
    for example in examples {
        let mut check = Check::new(Arc::new(Level::parse(example).unwrap()));
        check.finish();
        assert!(check.route().is_some(), "{example}");
        assert_eq!(check.notes(), [], "{example}");
    }
}
