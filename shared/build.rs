//! Lists `levels/` for the catalog, so that adding a file is enough to add a level.

use std::{env, error::Error, fmt::Write, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../levels");
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../levels");
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        files.push(entry?.path());
    }
    files.retain(|file| file.extension().is_some_and(|ending| ending == "txt"));
    // Shorter names first, so that 1-10 follows 1-9.
    files.sort_by_key(|file| (file.as_os_str().len(), file.clone()));

    let mut list = String::from("&[\n");
    for file in files {
        let id = file.file_stem().unwrap_or_default();
        let route = file.with_extension("keys");
        let route = match route.exists() {
            true => format!("Some(include_str!({route:?}))"),
            false => "None".to_owned(),
        };
        writeln!(list, "({id:?}, include_str!({file:?}), {route}),")?;
    }
    fs::write(
        Path::new(&env::var("OUT_DIR")?).join("levels.rs"),
        list + "]",
    )?;
    Ok(())
}
