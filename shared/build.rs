//! Lists `levels/` and `pieces/`, so that adding a file is enough to add a level or a piece.

use std::{
    env,
    error::Error,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

fn main() -> Result<(), Box<dyn Error>> {
    write_list("levels", |file| {
        let route = file.with_extension("keys");
        match route.exists() {
            true => format!("Some(include_str!({route:?}))"),
            false => "None".to_owned(),
        }
    })?;
    write_list("pieces", |_| String::new())
}

/// Writes a slice with a tuple for each text file of a folder: its stem, its text and `more`.
fn write_list(folder: &str, more: fn(&Path) -> String) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../{folder}");
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("..");
    let mut files = Vec::new();
    for entry in fs::read_dir(root.join(folder))? {
        files.push(entry?.path());
    }
    files.retain(|file| file.extension().is_some_and(|ending| ending == "txt"));
    // Shorter names first, so that 1-10 follows 1-9.
    files.sort_by_key(|file| (file.as_os_str().len(), file.clone()));

    let mut list = String::from("&[\n");
    for file in files {
        let id = file.file_stem().unwrap_or_default();
        writeln!(list, "({id:?}, include_str!({file:?}), {}),", more(&file))?;
    }
    let out = Path::new(&env::var("OUT_DIR")?).join(format!("{folder}.rs"));
    Ok(fs::write(out, list + "]")?)
}
