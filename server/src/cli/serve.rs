//! `flagrush serve`: starts the parts of the server, and stops them in order.

use std::{
    io::{ErrorKind, stdout},
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use clap::builder::BoolishValueParser;
use flagrush_shared::level::Catalog;
use ipnet::IpNet;
use tokio::{
    net::{TcpListener, TcpSocket},
    runtime,
    time::{sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use url::Url;

use super::{
    addresses::{Addresses, parse_listen, parse_network, parse_public_url},
    database::DatabaseArg,
    input,
    signals::stop_signal,
    telemetry,
};
use crate::{
    http,
    library::Library,
    limits,
    records::{self, Records},
    rooms::{Rooms, Services},
    store::Store,
    visitor::ProxyConfig,
};

/// Enough for every racer to come back at once after a restart.
const BACKLOG: u32 = 4096;
/// For the database, the logs and the listener.
const OTHER_FILES: u64 = 256;
const DISK_CHECK_PERIOD: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// The address and port to listen on
    #[arg(long, env = "FLAGRUSH_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDR", value_parser = parse_listen)]
    listen: SocketAddr,
    /// Listen on every interface, and print the address for friends on your network
    #[arg(long, env = "FLAGRUSH_LAN", value_parser = BoolishValueParser::new())]
    lan: bool,
    /// The address to put in invites, behind a tunnel or proxy
    #[arg(long, env = "FLAGRUSH_PUBLIC_URL", value_name = "URL", value_parser = parse_public_url)]
    public_url: Option<Url>,
    /// Believe X-Forwarded-For from this address or network; may be repeated
    #[arg(long, env = "FLAGRUSH_TRUSTED_PROXY", value_name = "ADDR", value_delimiter = ',', value_parser = parse_network)]
    trusted_proxy: Vec<IpNet>,
    /// Serve /metrics to this address or network too, and not only on this machine; may be repeated
    #[arg(long, env = "FLAGRUSH_METRICS_FROM", value_name = "ADDR", value_delimiter = ',', value_parser = parse_network)]
    metrics_from: Vec<IpNet>,
    #[command(flatten)]
    database: DatabaseArg,
    /// The size past which the database takes nothing new
    #[arg(long, env = "FLAGRUSH_MAX_DB_MIB", default_value_t = 4096, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    max_db_mib: u32,
    /// A folder of more levels, each with its file's stem as id
    #[arg(long, env = "FLAGRUSH_LEVELS", value_name = "DIR")]
    levels: Option<PathBuf>,
    /// Do not let players publish levels
    #[arg(long, env = "FLAGRUSH_NO_PUBLISHING", value_parser = BoolishValueParser::new())]
    no_publishing: bool,
    /// Do not run the public room, in which strangers race each other
    #[arg(long, env = "FLAGRUSH_NO_PUBLIC_RACE", value_parser = BoolishValueParser::new())]
    no_public_race: bool,
    #[command(flatten)]
    logs: telemetry::LogArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let runtime = runtime::Builder::new_multi_thread()
        .enable_all()
        .max_blocking_threads(limits::BLOCKING_THREADS)
        .build()?;
    runtime.block_on(serve(args))
}

async fn serve(args: Args) -> Result<ExitCode> {
    let stop = stop_signal()?;
    let catalog = catalog(args.levels.as_deref())?;
    // The port comes before the database, so that a second server started by mistake writes nothing.
    let listener = listen(&args)?;
    let database = args.database.path()?;
    let store = Store::create_or_open(&database, u64::from(args.max_db_mib) << 20).await?;
    let library = Library::open(catalog, store.clone())
        .await
        .with_context(|| format!("cannot use the database {}", database.display()))?;
    telemetry::start_logs(args.logs);
    let metrics = telemetry::start_metrics()?;
    if let Err(error) = rlimit::increase_nofile_limit(limits::CONNECTIONS as u64 + OTHER_FILES) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }

    records::sign_old_runs(library.clone(), store.clone()).await;
    tokio::spawn(watch_disk(store.clone()));

    let addresses = Addresses::new(listener.local_addr()?, args.public_url.as_ref());
    let (shutdown, tasks) = (CancellationToken::new(), TaskTracker::new());
    let services = Services {
        records: Records::new(library.clone(), store.clone(), tasks.clone()),
        library,
        invite_url: addresses.invite_url(),
        public_rooms: (!args.no_public_race).then(Default::default),
        shutdown: shutdown.clone(),
        tasks: tasks.clone(),
    };
    let proxy = ProxyConfig {
        public_url: args.public_url,
        trusted_proxies: args.trusted_proxy,
    };
    let settings = http::HttpConfig {
        publishing: !args.no_publishing,
        proxy: proxy.clone(),
        metrics_from: args.metrics_from,
    };
    let rooms = Rooms::open(services.clone(), store.clone()).await?;
    let router = http::router(services, &rooms, store.clone(), metrics, settings);
    tasks.spawn(http::listener::serve(
        listener,
        router,
        proxy,
        shutdown.clone(),
        tasks.clone(),
    ));
    // Serve even if stdout is closed.
    _ = addresses.announce(&database, &mut stdout().lock());

    stop.await;
    tracing::info!("stopping");
    shutdown.cancel();
    tasks.close();
    let is_done = timeout(limits::SHUTDOWN_TIMEOUT, tasks.wait())
        .await
        .is_ok();
    if !is_done {
        tracing::error!(
            tasks = tasks.len(),
            "stopping with work undone; browsers will send unsaved runs again"
        );
    }
    let is_whole = (store.checkpoint().await)
        .inspect_err(|error| tracing::error!("the -wal file still holds data, so keep it: {error}"))
        .is_ok();
    store.close().await;
    Ok(if is_done && is_whole {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// Tells the operator when saving stops being possible, whether or not anyone is playing.
async fn watch_disk(store: Store) {
    let mut last = Ok(());
    loop {
        sleep(DISK_CHECK_PERIOD).await;
        let now = store.check_disk();
        match now {
            _ if now == last => {}
            Ok(()) => tracing::info!("the database can be written again"),
            Err(fault) => {
                tracing::error!("nothing can be saved: {fault}");
                // A file that was moved without its log gets what was in the log.
                _ = store.checkpoint().await;
            }
        }
        last = now;
    }
}

fn catalog(folder: Option<&Path>) -> Result<Catalog> {
    let mut catalog = Catalog::built_in();
    if let Some(folder) = folder {
        for reason in input::add_folder(&mut catalog, folder)? {
            eprintln!("warning: left out a level: {reason:#}\n");
        }
    }
    Ok(catalog)
}

fn listen(args: &Args) -> Result<TcpListener> {
    let address = if args.lan {
        (Ipv4Addr::UNSPECIFIED, args.listen.port()).into()
    } else {
        args.listen
    };
    let bind = || {
        let socket = if address.is_ipv4() {
            TcpSocket::new_v4()
        } else {
            TcpSocket::new_v6()
        }?;
        // On Windows this would let two servers share the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    bind().map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!("cannot listen on {address}: the port is in use; stop what uses it, or choose another with --listen"),
        _ => anyhow!("cannot listen on {address}: {error}"),
    })
}
