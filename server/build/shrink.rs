//! Takes out of the page's text what compression cannot.

use std::collections::HashMap;

/// Renames the wasm's imports, there and in the glue. Each name ends in a hash, which is
/// downloaded twice and does not compress.
pub fn shorten_names<'a>(glue: &str, names: impl Iterator<Item = &'a mut String>) -> String {
    let mut short = HashMap::new();
    for (index, name) in names.filter(|name| name.starts_with("__wb")).enumerate() {
        let new = short.entry(name.clone()).or_insert(format!("${index:x}"));
        name.clone_from(new);
    }
    let ends_word = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    glue.split_inclusive(ends_word)
        .flat_map(|piece| {
            let (word, rest) = piece.split_at(piece.trim_end_matches(ends_word).len());
            [short.get(word).map_or(word, String::as_str), rest]
        })
        .collect()
}

/// Drops indentation, and comments that have lines to themselves, from JavaScript or CSS. It
/// changes nothing within a line: the `minifier` crate does, and breaks sums in `min()` and `max()`.
pub fn strip(source: &str) -> String {
    let mut kept = String::new();
    let mut in_comment = false;
    for mut line in source.lines().map(str::trim) {
        if in_comment || line.starts_with("/*") {
            let after = line.split_once("*/").map(|(_, after)| after);
            in_comment = after.is_none();
            line = after.unwrap_or_default();
        }
        if !line.is_empty() && !line.starts_with("//") {
            kept.push_str(line);
            kept.push('\n');
        }
    }
    kept
}
