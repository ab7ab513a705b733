//! What `flagrush export` writes. The `offline` tests play it.

use std::fs;

use super::{assert_one_line, flagrush, printed};

#[test]
fn an_export_replaces_an_earlier_one_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    for target in ["game.HTML", "site/game", "game.HTML", "site/game"] {
        printed(flagrush(&folder, &["export", target]));
    }
    assert!(folder.path().join("game.HTML").is_file());
    assert!(folder.path().join("site/game/sw.js").is_file());

    let home_page = folder.path().join("site/index.html");
    fs::write(&home_page, "<h1>My site</h1>").unwrap();
    for target in ["site", "site/index.html"] {
        assert_one_line(
            flagrush(&folder, &["export", target]),
            "is not an export of Flagrush",
        );
    }
    assert_eq!(fs::read_to_string(home_page).unwrap(), "<h1>My site</h1>");
    assert_one_line(
        flagrush(&folder, &["export", "game.HTML/inside"]),
        "cannot write",
    );
}
