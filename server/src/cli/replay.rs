//! `flagrush replay`: plays a keys file and prints the result.

use std::{
    io::{BufWriter, Write, stdout},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result};
use flagrush_shared::{
    course::{Course, Mode},
    level::Catalog,
    run::{Run, Spec},
};

use super::input::{ensure_keys_fit, load_keys, load_level};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in id or a level file; for a campaign its first level; for an endless run any word
    level: PathBuf,
    /// A keys file
    keys: PathBuf,
    /// First print `tick x y vx vy grounded coins` for every tick
    #[arg(long)]
    trace: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let recording = load_keys(&args.keys)?;
    let course = course(&args.level, &recording.spec)?;
    ensure_keys_fit(&recording.spec, &args.level, &course).with_context(|| {
        format!(
            "cannot replay {} on {}",
            args.keys.display(),
            args.level.display()
        )
    })?;

    let mut out = BufWriter::new(stdout().lock());
    let mut run = Run::new(course);
    for keys in recording.tape.iter() {
        if run.is_over() {
            break;
        }
        run.step(keys);
        if args.trace {
            writeln!(out, "{}", run.trace_line())?;
        }
    }
    writeln!(out, "{}", serde_json::to_string(&run.summary())?)?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn course(level: &Path, spec: &Spec) -> Result<Course> {
    Ok(match spec.mode {
        Mode::Endless => Course::Endless(spec.seed),
        Mode::Race => Course::Level(load_level(level)?.level),
        Mode::Campaign => {
            let catalog = Catalog::built_in();
            let world = catalog.campaign_from(&level.to_string_lossy());
            if world.is_empty() {
                Course::World([load_level(level)?.level].into())
            } else {
                Course::World(world.iter().map(|entry| entry.level.clone()).collect())
            }
        }
    })
}
