//! Reads the files that commands are given, however they were saved.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
    sync::Arc,
};

use annotate_snippets::{AnnotationKind, Renderer, Snippet};
use anyhow::{Context, Result, anyhow, bail, ensure};
use flagrush_shared::track;
use flagrush_shared::{
    board::BoardName,
    course::Course,
    keys::{MAX_KEYS_TEXT_BYTES, Tape},
    level::{Catalog, Fault, Level, MAX_TEXT_BYTES},
    run::{Recording, Run, Spec},
};

use crate::{encoding, limits};

/// A `LEVEL` argument, read.
pub struct Loaded {
    /// The id or the path, fit to print.
    pub label: String,
    pub level: Arc<Level>,
}

/// Loads a built-in level or a track by its id, or else a file. An error draws every fault in the file.
pub fn load_level(argument: &Path) -> Result<Loaded> {
    // Parsing the built-in levels is a waste for anything that looks like a file.
    if argument.extension().is_none() {
        let catalog = Catalog::built_in();
        if let Some(entry) = argument.to_str().and_then(|id| track::find(&catalog, id)) {
            return Ok(Loaded {
                label: entry.id,
                level: entry.level,
            });
        }
        if !argument.exists() {
            let ids: Vec<_> = catalog
                .entries()
                .iter()
                .map(|entry| entry.id.as_str())
                .collect();
            bail!(
                "{} is neither a file nor a built-in level ({}) or a track, such as track-easy-1",
                label(argument),
                ids.join(", ")
            );
        }
    }
    load_level_file(argument)
}

fn load_level_file(path: &Path) -> Result<Loaded> {
    let (label, text) = (label(path), read_text(path, "level", MAX_TEXT_BYTES)?);
    let level =
        Level::parse(&text).map_err(|faults| anyhow!(draw_faults(&label, &text, &faults)))?;
    Ok(Loaded {
        label,
        level: Arc::new(level),
    })
}

pub fn load_keys(path: &Path) -> Result<Recording> {
    let text = read_text(path, "keys", MAX_KEYS_TEXT_BYTES)?;
    let recording = Recording::parse(&text)
        .map_err(|error| anyhow!("{}:{}: {}", label(path), error.line, error.problem))?;
    ensure!(
        !recording.tape.is_empty(),
        "{} has no keys in it",
        label(path)
    );
    Ok(recording)
}

/// The keys in `NAME.keys` beside a level file. A level loads without them, so a fault only warns.
pub fn load_route_beside(level: &Path) -> Option<Tape> {
    let path = Some(level.with_extension("keys")).filter(|path| path.exists() && path != level)?;
    let recording = load_keys(&path).inspect_err(|error| eprintln!("warning: {error:#}"));
    Some(recording.ok()?.tape)
}

/// Fails if the headers of a keys file say that it is not for `course`, the `LEVEL` argument `level`.
pub fn ensure_keys_fit(spec: &Spec, level: &Path, course: &Course) -> Result<()> {
    spec.check(course)?;
    // A version that matches identifies the course, whatever its file is called.
    if spec.level.is_empty() || spec.version.is_some() || course.version().is_none() {
        return Ok(());
    }
    let named = Path::new(&spec.level);
    let is_named = [level.file_stem(), level.file_name()].contains(&named.file_name());
    let is_copy_of_built_in = || {
        track::find(&Catalog::built_in(), &spec.level)
            .is_some_and(|entry| entry.level.version == course.levels()[0].version)
    };
    ensure!(
        is_named || is_copy_of_built_in(),
        "the keys are for level {}; name that level, or delete their `level` line",
        label(named)
    );
    Ok(())
}

/// Adds a `--levels` folder to `catalog`, and gives the reason for each file that it left out.
pub fn add_folder(catalog: &mut Catalog, folder: &Path) -> Result<Vec<anyhow::Error>> {
    let listing =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> =
        listing.with_context(|| format!("cannot read the levels folder {}", label(folder)))?;
    paths.retain(|path| {
        let hidden = path
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        path.is_file()
            && !hidden
            && (path.extension()).is_none_or(|it| !it.eq_ignore_ascii_case("keys"))
    });
    ensure!(
        paths.len() <= limits::ADDED_LEVELS,
        "{} has {} levels; the limit is {}",
        label(folder),
        paths.len(),
        limits::ADDED_LEVELS
    );
    // Otherwise an editor's `NAME.bak` would take the id of `NAME.txt`.
    let is_text = |path: &Path| (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("txt"));
    paths.sort_by_key(|path| (!is_text(path), path.clone()));
    Ok(paths
        .iter()
        .filter_map(|path| add_file(catalog, path).err())
        .collect())
}

fn add_file(catalog: &mut Catalog, path: &Path) -> Result<()> {
    let Loaded { label, level } = load_level_file(path)?;
    let id = path
        .file_stem()
        .and_then(|stem| stem.to_str())
        .unwrap_or_default();
    ensure!(
        !id.is_empty()
            && id.len() <= limits::LEVEL_ID_BYTES
            && id == id.trim()
            && !id.contains(char::is_control),
        "{label}: a level's file name is its id, so it must be plain text of up to {} bytes",
        limits::LEVEL_ID_BYTES
    );
    // A route beside the level gives it medals at once. One that is out of date is of no use.
    let route = load_route_beside(path);
    let course = Course::Level(level.clone());
    let route = route.filter(|route| Run::replay(course, route).time_ms().is_some());
    ensure!(
        matches!(BoardName::parse(id, 0), BoardName::Level(_)) && catalog.add(id, level, route),
        "{label}: the id {id} is taken; rename the file"
    );
    Ok(())
}

fn label(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "\u{fffd}")
}

fn read_text(path: &Path, kind: &str, max_bytes: usize) -> Result<String> {
    // UTF-16 takes twice the room, and a byte order mark.
    let max_file_bytes = 2 * max_bytes + 2;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(max_file_bytes as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", label(path)))?;
    ensure!(
        bytes.len() <= max_file_bytes,
        "{} is too big: a {kind} file may be up to {} KiB",
        label(path),
        max_bytes >> 10
    );
    let decoded = encoding::decode(&bytes);
    if let Some(warning) = decoded.warning {
        eprintln!("warning: {}: {warning}", label(path));
    }
    Ok(decoded.text)
}

fn draw_faults(label: &str, text: &str, faults: &[Fault]) -> String {
    let text = text.replace("\r\n", "\n");
    let lines: Vec<_> = text.split(['\n', '\r']).collect();
    let plural = if faults.len() == 1 { "" } else { "s" };
    let mut report = format!("{label} has {} fault{plural}", faults.len());
    for fault in faults {
        let line = lines
            .get(fault.line as usize - 1)
            .copied()
            .unwrap_or_default();
        let character = line.char_indices().nth(fault.column as usize - 1);
        let span = character.map_or(line.len()..line.len(), |(at, c)| at..at + c.len_utf8());
        let snippet = Snippet::source(line)
            .path(label)
            .line_start(fault.line as usize);
        let group = annotate_snippets::Level::ERROR
            .primary_title(fault.problem.to_string())
            .element(snippet.annotation(AnnotationKind::Primary.span(span)));
        report = report + "\n\n" + &Renderer::plain().render(&[group]);
    }
    report
}
