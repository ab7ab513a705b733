//! `flagrush replay`: plays a keys file and prints the result.

use std::{
    io::{BufWriter, Write, stdout},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::{Context, Result};
use flagrush_shared::{
    course::{Course, Mode},
    level::{Catalog, Level},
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
    let levels = levels(&args.level, recording.spec.mode)?;
    let course = course(&recording.spec, &args.level, levels).with_context(|| {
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

fn course(spec: &Spec, argument: &Path, levels: Vec<Arc<Level>>) -> Result<Course> {
    let course = spec.course_from(levels)?;
    ensure_keys_fit(spec, argument, &course)?;
    Ok(course)
}

/// The levels that a `LEVEL` argument stands for: in a campaign, a built-in id brings the rest of its world.
fn levels(argument: &Path, mode: Mode) -> Result<Vec<Arc<Level>>> {
    if mode == Mode::Endless {
        return Ok(Vec::new());
    }
    if mode == Mode::Campaign {
        let catalog = Catalog::built_in();
        let world = catalog.campaign_from(&argument.to_string_lossy());
        if !world.is_empty() {
            return Ok(world.iter().map(|entry| entry.level.clone()).collect());
        }
    }
    Ok(vec![load_level(argument)?.level])
}
