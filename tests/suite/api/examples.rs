//! Runs the examples in `docs/api.md`, in order, and compares what they print.

use std::process::Command;

use flagrush_tests::server::Server;

const PAGE: &str = include_str!("../../../docs/api.md");

/// The text of each fenced block in this language.
fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    let fenced = PAGE.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The page breaks long lines, and writes `…` for what varies.
fn matches(printed: &str, shown: &str) -> bool {
    let [printed, shown] = [printed, shown].map(|text| text.replace(char::is_whitespace, ""));
    let mut pieces = shown.split('…');
    let rest = printed.strip_prefix(pieces.next().unwrap());
    let rest = pieces.fold(rest, |rest, piece| Some(rest?.split_once(piece)?.1));
    rest.is_some_and(|rest| rest.is_empty() || shown.ends_with('…'))
}

#[test]
fn the_examples_print_what_the_page_says() {
    let server = Server::start();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("hop.txt"),
        blocks("text").next().unwrap(),
    )
    .unwrap();
    let setup = blocks("sh").next().unwrap().replace(
        "http://127.0.0.1:8080",
        server.url("").trim_end_matches('/'),
    );

    let examples: Vec<_> = blocks("console")
        .flat_map(|block| block.split("$ ").skip(1))
        .collect();
    assert!(examples.len() >= 10);
    for example in examples {
        let example = example.replace("\\\n", "");
        let (command, shown) = example.split_once('\n').unwrap();
        let mut shell = Command::new("sh");
        shell
            .current_dir(&folder)
            .env("no_proxy", "*")
            .args(["-c", &format!("{setup}{command}")]);
        let output = shell.output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(
            output.status.success() && matches(&printed, shown),
            "{command}\nprinted: {printed}\nshown: {shown}"
        );
    }
}
