//! `flagrush admin`: looks after the database, while a server is using it or not.

use std::{
    fs::File,
    io::{Write, stdout},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, anyhow, ensure};

use super::database::DatabaseArg;
use crate::{
    library::BoardName,
    player::Name,
    store::{Paging, Store},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    database: DatabaseArg,
    /// The most rows that a list shows
    #[arg(long, global = true, default_value_t = 50, value_name = "ROWS")]
    limit: u32,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List runs, newest first
    Runs {
        /// Only on this board, such as 1-1, world-1 or daily, and best first
        #[arg(long)]
        level: Option<String>,
        /// Only this player's
        #[arg(long, value_name = "ID")]
        player: Option<i64>,
    },
    /// List players, newest first
    Players {
        /// Only those whose name contains this
        name: Option<String>,
    },
    /// List published levels, newest first
    Levels,
    /// Remove a run; it cannot be sent again
    RemoveRun { id: String },
    /// Remove a player with their runs and levels; those cannot be sent again
    RemovePlayer { id: i64 },
    /// Remove a published level with its board; it cannot be published again
    RemoveLevel { id: String },
    /// Copy the database to a new file
    Backup { file: PathBuf },
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(args: Args) -> Result<ExitCode> {
    let store = Store::open(&args.database.path()?).await?;
    let report = carry_out(&store, args.command, args.limit).await;
    store.close().await;
    for line in report? {
        writeln!(stdout(), "{line}")?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The lines to print. Names come last on theirs, where no script can disturb the columns.
async fn carry_out(store: &Store, command: Command, limit: u32) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    match command {
        Command::Runs { level, player } => {
            lines.push("RUN               BOARD          TIME_MS    SCORE  KIND      DATE        PLAYER  NAME".into());
            let board = level.map(|name| BoardName::parse(&name).to_string());
            for run in store.list_runs(board.as_deref(), player, limit).await? {
                let kind = match (run.ranked, run.live) {
                    (false, _) => "unranked",
                    (true, true) => "live",
                    (true, false) => "uploaded",
                };
                lines.push(format!(
                    "{}  {:12} {:9} {:8}  {kind:8}  {} {:7}  {}",
                    run.id, run.course, run.time_ms, run.score, run.date, run.player, run.name
                ));
            }
        }
        Command::Players { name } => {
            lines.push(" PLAYER   RUNS  LEVELS  SINCE       NAME".into());
            let name = name.as_deref().map(Name::parse).transpose()?;
            for row in store.list_players(name.as_ref(), limit).await? {
                lines.push(format!(
                    "{:7} {:6} {:7}  {}  {}",
                    row.id, row.runs, row.levels, row.date, row.name
                ));
            }
        }
        Command::Levels => {
            lines.push("LEVEL       COLUMNS  NAME, by AUTHOR".into());
            for level in store
                .published_levels(Paging { offset: 0, limit }, None)
                .await?
                .levels
            {
                lines.push(format!(
                    "{}  {:7}  {}, by {}",
                    level.id, level.columns, level.name, level.author
                ));
            }
        }
        Command::RemoveRun { id } => {
            store.remove_run(&id).await?;
            lines.push(format!("Removed run {id}."));
        }
        Command::RemovePlayer { id } => {
            store.remove_player(id).await?;
            lines.push(format!("Removed player {id}."));
        }
        Command::RemoveLevel { id } => {
            store.remove_level(&id).await?;
            lines.push(format!("Removed level {id}."));
        }
        Command::Backup { file } => {
            back_up(store, &file)
                .await
                .with_context(|| format!("cannot back up to {}", file.display()))?;
            lines.push(format!("Backed up to {}.", file.display()));
        }
    }
    Ok(lines)
}

async fn back_up(store: &Store, file: &Path) -> Result<()> {
    ensure!(!file.exists(), "it exists already");
    // SQLite would take a relative name that starts with `file:` for a URI.
    let path = std::path::absolute(file)?;
    let name = path.to_str().context("the path is not UTF-8")?;
    let copy = File::create_new(&path)?;
    if let Err(error) = store.back_up(name).await {
        // Half a backup must not pass for a whole one.
        std::fs::remove_file(&path)?;
        return Err(anyhow!("{error}"));
    }
    Ok(copy.sync_all()?)
}
