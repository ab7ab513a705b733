//! Stores runs, keeping only each player's bests and those with a shared link.

use flagrush_shared::protocol::api::Saved;
use sqlx::{SqliteConnection, query, query_scalar};

use super::{
    Store,
    boards::{self, Ranking},
    error::{Result, StoreError},
    players, rejections, signatures,
    submission::Submission,
    tracks,
};

impl Store {
    /// Saves or rejects each run, all in one commit. An outer error means that none is saved.
    /// Nobody waits to hear how a live run ranks, so its answer has only its figures.
    pub async fn save_runs(&self, runs: &[&Submission]) -> Result<Vec<Result<Saved>>> {
        let mut database = self.write().await?;
        let mut answers = Vec::with_capacity(runs.len());
        for run in runs {
            answers.push(match save(&mut database, run).await {
                Err(fault @ StoreError::Database(_)) => return Err(fault),
                answer => answer,
            });
        }
        self.commit(database).await?;
        Ok(answers)
    }
}

async fn save(database: &mut SqliteConnection, run: &Submission) -> Result<Saved> {
    // Every rejection comes before the first write, so none leaves anything to undo.
    let found = players::find_sender(database, run.player, &run.naming).await?;
    rejections::ensure_allowed(database, run, found.as_ref().map(|player| player.id)).await?;
    let stored = players::apply_naming(database, run.player, found, &run.naming).await?;
    let player = stored.id;
    let mut saved = Saved {
        time_ms: run.result.time_ms,
        score: run.result.score,
        coins: run.result.coins,
        name: stored.name,
        ..Saved::default()
    };
    let Some(version) = &run.board else {
        insert(database, run, player, None).await?;
        saved.run = Some(run.id.clone());
        return Ok(saved);
    };

    let board = boards::find_or_create(database, version).await?;
    // Most races beat nothing, and those cost no write.
    let beaten: bool = query_scalar(
        "SELECT EXISTS (SELECT 1 FROM runs WHERE player = ?1 AND board = ?2 AND merit <= ?3 AND live >= ?4)
            AND NOT EXISTS (SELECT 1 FROM runs WHERE id = ?5)",
    )
    .bind(player)
    .bind(board)
    .bind(run.result.sort_key())
    .bind(run.live)
    .bind(&run.id)
    .fetch_one(&mut *database)
    .await?;
    if (run.share || !beaten) && insert(database, run, player, Some(board)).await? {
        update_bests(database, player, board).await?;
        if let Some(track) = &run.track {
            tracks::note_run(database, &run.course, version, track).await?;
        }
        if let Some(signature) = &run.signature {
            signatures::insert(database, &run.id, board, signature).await?;
        }
    }
    if run.live {
        return Ok(saved);
    }

    let kept = query_scalar("SELECT id FROM runs WHERE id = ?").bind(&run.id);
    saved.run = kept.fetch_optional(&mut *database).await?;
    let ranking = Ranking {
        board,
        live_only: false,
    };
    if let Some(standing) = ranking.standing(database, player).await? {
        saved.best = standing.run == run.id;
        saved.rank = Some(standing.rank);
    }
    saved.total = ranking.total(database).await?;
    Ok(saved)
}

/// Adds the run, or adds to what is known of it. Says whether anything changed.
async fn insert(
    database: &mut SqliteConnection,
    run: &Submission,
    player: i64,
    board: Option<i64>,
) -> Result<bool> {
    // A run that was kept unranked takes its place once the server can replay it.
    let insert = query(
        "DELETE FROM runs WHERE id = ?1 AND board IS NULL AND ?3 IS NOT NULL;
         INSERT INTO runs (id, player, board, course, fingerprint, merit, time_ms, score, coins, live, shared, keys)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)
         ON CONFLICT (id) DO UPDATE SET live = live OR excluded.live, shared = shared OR excluded.shared
         WHERE excluded.live > live OR excluded.shared > shared",
    )
    .bind(&run.id)
    .bind(player)
    .bind(board)
    .bind(&run.course)
    .bind(&run.fingerprint)
    .bind(run.result.sort_key())
    .bind(run.result.time_ms)
    .bind(run.result.score)
    .bind(run.result.coins)
    .bind(run.live)
    .bind(run.share)
    .bind(&run.keys);
    Ok(insert.execute(database).await?.rows_affected() > 0)
}

/// Puts a player's bests on a board, and deletes their runs that nothing keeps any more.
pub(super) async fn update_bests(
    database: &mut SqliteConnection,
    player: i64,
    board: i64,
) -> Result<()> {
    let steps = query(
        "DELETE FROM bests WHERE run IN (SELECT number FROM runs WHERE player = ?1 AND board = ?2);
         INSERT INTO bests SELECT number, 0, board, merit FROM runs WHERE player = ?1 AND board = ?2
             ORDER BY merit, number LIMIT 1;
         INSERT INTO bests SELECT number, 1, board, merit FROM runs WHERE player = ?1 AND board = ?2 AND live
             ORDER BY merit, number LIMIT 1;
         DELETE FROM runs WHERE player = ?1 AND board = ?2 AND NOT shared AND linked IS NULL
             AND NOT EXISTS (SELECT 1 FROM bests WHERE run = number)",
    );
    steps.bind(player).bind(board).execute(database).await?;
    Ok(())
}
