//! Times board pages, own ranks and uploads over HTTP, on a database with full boards.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use flagrush::{player::PlayerKey, signature::Signature};
use flagrush_shared::{
    course::Course,
    level::{Catalog, Level},
    protocol::api::Saved,
    run::RULES_VERSION,
};
use flagrush_tests::server::{self, Api, Server, players::SimulatedPlayers, secret};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use sqlx::{Connection, query};

/// The players whose secrets the benchmark knows, spread evenly through the table.
const CALLERS: u32 = 1000;
const UPLOADS: u32 = 300;
/// The seeded runs take their timing from this many simulated players in turn.
const TIMINGS: usize = 2000;

#[derive(Parser)]
struct Args {
    /// On each board
    #[arg(long, default_value_t = 100_000)]
    players: u32,
    #[arg(long, default_value_t = 10)]
    boards: u32,
    /// Of each kind
    #[arg(long, default_value_t = 2000)]
    requests: u32,
    /// The range of the times; 1 makes every run a tie, which is the worst case
    #[arg(long, default_value_t = 20_000)]
    spread_ms: u32,
}

fn main() -> Result<()> {
    server::serve_if_asked();
    measure(Args::parse())
}

#[tokio::main(flavor = "current_thread")]
async fn measure(args: Args) -> Result<()> {
    ensure!(
        args.players >= CALLERS,
        "--players must be at least {CALLERS}"
    );
    // Each board is for 1-1 with another clock.
    let entry = Catalog::built_in()
        .get("1-1")
        .context("no level 1-1")?
        .clone();
    let (first, route) = (entry.level, entry.route.context("no route through 1-1")?);
    let mut players = SimulatedPlayers::new(first.clone(), &route, SimulatedPlayers::FINGERS, 1);
    let signatures: Vec<_> = (players.by_ref().take(TIMINGS))
        .map(|tape| Signature::record(Course::Level(first.clone()), &tape))
        .collect();
    let mut builder = Server::builder().this_program();
    let mut versions = Vec::new();
    for board in 0..args.boards {
        let mut draft = first.to_draft();
        draft.time += 1 + board;
        let text = draft.to_text();
        versions.push(
            Level::parse(&text)
                .ok()
                .context("1-1 has faults")?
                .version
                .to_string(),
        );
        builder = builder.level(&format!("b{board}"), text);
    }
    let mut server = builder.start();
    server.terminate();
    seed(&server, &args, &versions, &signatures).await?;
    let began = Instant::now();
    server.restart();
    let mut report = json!({
        "players": args.players,
        "boards": args.boards,
        "databaseMiB": server.database().metadata()?.len() >> 20,
        "startMs": began.elapsed().as_millis(),
    });

    let (api, mut random) = (server.api(), Pcg32::seed_from_u64(1));
    let kinds = [
        ("firstPage", false, false),
        ("anyPage", true, false),
        ("anyLivePage", true, true),
    ];
    let mut times = kinds.map(|_| Vec::new());
    // Taking turns, so that whatever else the machine does weighs on all alike.
    for _ in 0..args.requests {
        for ((_, is_deep, live), times) in kinds.into_iter().zip(&mut times) {
            let rows = if live { args.players / 3 } else { args.players };
            let offset = if is_deep {
                random.random_range(0..rows - 50)
            } else {
                0
            };
            let path = format!(
                "b{}?offset={offset}&live={live}",
                random.random_range(0..args.boards)
            );
            let caller = api.player(random.random_range(0..CALLERS));
            let began = Instant::now();
            let board = caller.board(&path).await;
            times.push(began.elapsed());
            ensure!(
                board.entries.len() == 50 && (live || board.around.iter().any(|entry| entry.you)),
                "{path} is short"
            );
        }
    }
    for ((kind, ..), times) in kinds.into_iter().zip(times) {
        report[kind] = summary(times);
    }

    let mut times = Vec::new();
    for (number, tape) in (1..=UPLOADS).zip(players) {
        let (player, keys) = (api.player(CALLERS + number), tape.to_string());
        let began = Instant::now();
        let saved: Saved = player.post_run("b0", "Newcomer", &keys).await.json();
        times.push(began.elapsed());
        ensure!(
            saved.total == args.players + number,
            "an upload added no row"
        );
    }
    report["upload"] = summary(times);
    report["meanReplayMs"] = json!(round(
        replay_seconds(&api).await? * 1000.0 / f64::from(UPLOADS)
    ));
    println!("{report}");
    Ok(())
}

/// Fills the boards directly, since a million uploads would take an hour. A third of the runs are
/// live, a name is shared by two players, and times crowd toward the fastest. All are a tick apart
/// in their timing, which is the worst case for the copy check.
async fn seed(
    server: &Server,
    args: &Args,
    versions: &[String],
    signatures: &[Signature],
) -> Result<()> {
    let mut connection = server.sql().await;
    query("PRAGMA cache_size = -1000000")
        .execute(&mut connection)
        .await?;
    let mut database = connection.begin().await?;
    query(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)
         INSERT INTO players (secret_hash, name, folded_name)
         SELECT randomblob(32), 'Racer ' || (n / 2), 'racer' || (n / 2) FROM numbers",
    )
    .bind(args.players)
    .execute(&mut *database)
    .await?;
    for caller in 0..CALLERS {
        query("UPDATE players SET secret_hash = ? WHERE id = ?")
            .bind(&PlayerKey::from_secret(&secret(caller))?.0[..])
            .bind(1 + caller * (args.players / CALLERS))
            .execute(&mut *database)
            .await?;
    }
    for (board, version) in (0u32..).zip(versions) {
        query("INSERT INTO boards VALUES (?, ?, ?)")
            .bind(board)
            .bind(version)
            .bind(RULES_VERSION)
            .execute(&mut *database)
            .await?;
        query(
            "WITH times AS MATERIALIZED (SELECT id, 12000 + min(abs(random() % ?2), abs(random() % ?2)) AS ms FROM players)
             INSERT INTO runs (id, player, board, course, fingerprint, merit, time_ms, score, coins, live, shared, keys)
             SELECT lower(hex(randomblob(8))), id, ?1, 'b' || ?1, lower(hex(randomblob(12))), ms << 20, ms, 0, 0,
                    id % 3 = 0, 0, hex(zeroblob(150))
             FROM times",
        )
        .bind(board)
        .bind(args.spread_ms)
        .execute(&mut *database)
        .await?;
        query("DROP TABLE IF EXISTS timings; CREATE TEMP TABLE timings (n INTEGER PRIMARY KEY, hashes, signature)")
            .execute(&mut *database)
            .await?;
        for signature in signatures {
            query("INSERT INTO timings VALUES (NULL, ?, ?)")
                .bind(json!(signature.stored_segments(board.into())).to_string())
                .bind(signature.to_bytes())
                .execute(&mut *database)
                .await?;
        }
        query(
            "INSERT INTO signatures SELECT number, merit, hashes, signature
             FROM runs CROSS JOIN timings ON n = 1 + number % ? WHERE board = ? ORDER BY number",
        )
        .bind(signatures.len() as u32)
        .bind(board)
        .execute(&mut *database)
        .await?;
    }
    query(
        "INSERT INTO bests SELECT number, 0, board, merit FROM runs
         UNION ALL SELECT number, 1, board, merit FROM runs WHERE live",
    )
    .execute(&mut *database)
    .await?;
    database.commit().await?;
    Ok(connection.close().await?)
}

async fn replay_seconds(api: &Api) -> Result<f64> {
    let metrics = api.get("metrics").await.text();
    let sum = metrics
        .lines()
        .find_map(|line| line.strip_prefix("flagrush_replay_seconds_sum "));
    Ok(sum.context("no replay metric")?.parse()?)
}

fn summary(mut times: Vec<Duration>) -> Value {
    times.sort();
    let percentile =
        |percent: usize| round(times[times.len() * percent / 100].as_secs_f64() * 1000.0);
    json!({"p50Ms": percentile(50), "p99Ms": percentile(99)})
}

fn round(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
