//! Stores runs, keeping only each player's bests and those with a shared link.

use flagrush_shared::protocol::api::Saved;
use sqlx::{SqliteConnection, query, query_scalar};

use super::{
    Figures, Store, Submission,
    boards::{self, Ranking},
    objections::objection,
    players,
};
use crate::error::Result;

impl Store {
    /// Saves or refuses each run, all in one commit. An outer error leaves nothing done.
    /// Nobody waits to hear how a live run stands, so its answer has only its figures.
    pub async fn save_runs(&self, runs: &[&Submission]) -> Result<Vec<Result<Saved>>> {
        let mut database = self.write().await?;
        let mut answers = Vec::with_capacity(runs.len());
        for run in runs {
            let player = players::find(&mut database, run.player).await?;
            answers.push(match objection(&mut database, run, player).await? {
                Some(refusal) => Err(refusal),
                None => Ok(save(&mut database, run, player).await?),
            });
        }
        database.commit().await?;
        Ok(answers)
    }
}

async fn save(
    database: &mut SqliteConnection,
    run: &Submission,
    player: Option<i64>,
) -> Result<Saved> {
    let player = players::enrol(database, run.player, player, Some(&run.name)).await?;
    let Figures {
        time_ms,
        score,
        coins,
        ..
    } = run.figures;
    let mut saved = Saved {
        run: None,
        time_ms,
        score,
        coins,
        best: false,
        rank: None,
        total: 0,
        name: String::new(),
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
    .bind(run.figures.merit())
    .bind(run.live)
    .bind(&run.id)
    .fetch_one(&mut *database)
    .await?;
    if (run.share || !beaten) && insert(database, run, player, Some(board)).await? {
        settle(database, player, board).await?;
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
    if let Some(place) = ranking.place(database, player).await? {
        saved.best = place.run == run.id;
        saved.rank = Some(place.rank);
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
    .bind(run.figures.merit())
    .bind(run.figures.time_ms)
    .bind(run.figures.score)
    .bind(run.figures.coins)
    .bind(run.live)
    .bind(run.share)
    .bind(&run.keys);
    Ok(insert.execute(database).await?.rows_affected() > 0)
}

/// Puts a player's bests on a board, and deletes their runs that nothing keeps any more.
pub(super) async fn settle(database: &mut SqliteConnection, player: i64, board: i64) -> Result<()> {
    let steps = query(
        "DELETE FROM bests WHERE run IN (SELECT number FROM runs WHERE player = ?1 AND board = ?2);
         INSERT INTO bests SELECT number, 0, board, merit FROM runs WHERE player = ?1 AND board = ?2
             ORDER BY merit, number LIMIT 1;
         INSERT INTO bests SELECT number, 1, board, merit FROM runs WHERE player = ?1 AND board = ?2 AND live
             ORDER BY merit, number LIMIT 1;
         DELETE FROM runs WHERE player = ?1 AND board = ?2 AND NOT shared
             AND NOT EXISTS (SELECT 1 FROM bests WHERE run = number)",
    );
    steps.bind(player).bind(board).execute(database).await?;
    Ok(())
}
