//! `flagrush check`: searches levels for a route.

use std::process::ExitCode;

use anyhow::{Result, bail};

#[derive(clap::Args)]
pub struct Args {
    /// Built-in ids or level files [default: every built-in level]
    #[arg(value_name = "LEVEL")]
    levels: Vec<std::path::PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    bail!("cannot check {} levels yet", args.levels.len())
}
