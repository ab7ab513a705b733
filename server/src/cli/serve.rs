//! `flagrush serve`: starts the parts of the server, and stops them in order.

use std::{net::SocketAddr, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};
use tokio::net::TcpListener;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    http,
    rooms::{Rooms, Services},
    visitor::Front,
};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value = "127.0.0.1:8080")]
    listen: SocketAddr,
    #[arg(long)]
    db: Option<PathBuf>,
    #[arg(long)]
    levels: Option<PathBuf>,
}

#[tokio::main]
pub async fn run(args: Args) -> Result<ExitCode> {
    let listener = TcpListener::bind(args.listen)
        .await
        .context("cannot listen")?;
    tracing::debug!(db = ?args.db, levels = ?args.levels, "starting");
    let (shutdown, tasks) = (CancellationToken::new(), TaskTracker::new());
    let rooms = Rooms::new(Services {
        shutdown: shutdown.clone(),
        tasks: tasks.clone(),
    });
    println!(
        "Flagrush is running at http://{}/\nPress Ctrl+C to stop.",
        listener.local_addr()?
    );
    let front = Front {
        public_url: None,
        trusted_proxies: Vec::new(),
    };
    http::listener::serve(listener, http::router(&rooms), front, shutdown, tasks).await;
    Ok(ExitCode::SUCCESS)
}
