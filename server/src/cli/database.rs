//! The `--db` flag, which `serve` and `admin` share.

use std::path::{PathBuf, absolute};

use anyhow::{Context, Result};

#[derive(clap::Args)]
pub struct DatabaseArg {
    /// The SQLite database [default: flagrush/flagrush.db in your data folder]
    #[arg(long, env = "FLAGRUSH_DB", value_name = "FILE", global = true)]
    db: Option<PathBuf>,
}

impl DatabaseArg {
    pub fn path(&self) -> Result<PathBuf> {
        match &self.db {
            Some(path) => Ok(absolute(path)?),
            None => {
                let folder = dirs::data_dir()
                    .context("cannot find your data folder; name a database with --db")?;
                Ok(folder.join("flagrush").join("flagrush.db"))
            }
        }
    }
}
