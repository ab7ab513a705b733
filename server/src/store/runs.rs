//! Stores runs, keeping only each player's bests and those with a shared link.

use flagrush_shared::protocol::api::{Saved, StoredRun};
use sqlx::{Row, SqliteConnection, query, query_scalar};

use super::{
    Figures, Store, Submission,
    boards::{self, Ranking},
    objections::{objection, sharing_objection},
    players,
};
use crate::error::{Error, Result};

impl Store {
    /// Saves or refuses each run, all in one commit. An outer error leaves nothing done.
    pub async fn save_runs(&self, runs: &[&Submission]) -> Result<Vec<Result<Saved>>> {
        let mut database = self.write().await?;
        let mut answers = Vec::with_capacity(runs.len());
        for run in runs {
            answers.push(match objection(&mut database, run).await? {
                Some(refusal) => Err(refusal),
                None => Ok(save(&mut database, run).await?),
            });
        }
        database.commit().await?;
        Ok(answers)
    }

    /// A run without its levels' texts, and the version of its board unless it is unranked.
    pub async fn run(&self, id: &str) -> Result<(StoredRun, Option<String>)> {
        let row = query(
            "SELECT name, tag, course, time_ms, score, coins, live, keys, version
             FROM runs JOIN labels ON labels.id = runs.player LEFT JOIN boards ON boards.id = runs.board
             WHERE runs.id = ?",
        );
        let row = row
            .bind(id)
            .fetch_optional(&self.readers)
            .await?
            .ok_or_else(no_such_run)?;
        let run = StoredRun {
            name: row.try_get("name")?,
            tag: row.try_get("tag")?,
            level: row.try_get("course")?,
            time_ms: row.try_get("time_ms")?,
            score: row.try_get("score")?,
            coins: row.try_get("coins")?,
            live: row.try_get("live")?,
            keys: row.try_get("keys")?,
            texts: Vec::new(),
        };
        Ok((run, row.try_get("version")?))
    }

    /// Keeps a run even once its player has bettered it.
    pub async fn share_run(&self, id: &str) -> Result<()> {
        let mut database = self.write().await?;
        let owner = query_scalar("SELECT player FROM runs WHERE id = ?").bind(id);
        let owner = owner
            .fetch_optional(&mut *database)
            .await?
            .ok_or_else(no_such_run)?;
        if let Some(refusal) = sharing_objection(&mut database, Some(owner), id).await? {
            return Err(refusal);
        }
        query("UPDATE runs SET shared = 1 WHERE id = ? AND NOT shared")
            .bind(id)
            .execute(&mut *database)
            .await?;
        Ok(database.commit().await?)
    }
}

pub(super) fn no_such_run() -> Error {
    Error::not_found("there is no such run: it may have been bettered or removed")
}

async fn save(database: &mut SqliteConnection, run: &Submission) -> Result<Saved> {
    let player = players::enrol(database, run.player, Some(&run.name)).await?;
    let Figures {
        time_ms,
        score,
        coins,
        ..
    } = run.figures;
    let mut saved = Saved {
        run: Some(run.id.clone()),
        time_ms,
        score,
        coins,
        best: false,
        rank: None,
        total: 0,
    };
    let Some(version) = &run.board else {
        insert(database, run, player, None).await?;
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
    if beaten && !run.share {
        saved.run = None;
    } else if insert(database, run, player, Some(board)).await? {
        settle(database, player, board).await?;
        let kept = query_scalar("SELECT id FROM runs WHERE id = ?").bind(&run.id);
        saved.run = kept.fetch_optional(&mut *database).await?;
    }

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
    query("DELETE FROM runs WHERE id = ? AND board IS NULL AND ? IS NOT NULL")
        .bind(&run.id)
        .bind(board)
        .execute(&mut *database)
        .await?;
    let insert = query(
        "INSERT INTO runs (id, player, board, course, fingerprint, merit, time_ms, score, coins, live, shared, keys)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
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
    const STEPS: [&str; 4] = [
        "DELETE FROM bests WHERE run IN (SELECT number FROM runs WHERE player = ?1 AND board = ?2)",
        "INSERT INTO bests SELECT number, 0, board, merit FROM runs WHERE player = ?1 AND board = ?2
         ORDER BY merit, number LIMIT 1",
        "INSERT INTO bests SELECT number, 1, board, merit FROM runs WHERE player = ?1 AND board = ?2 AND live
         ORDER BY merit, number LIMIT 1",
        "DELETE FROM runs WHERE player = ?1 AND board = ?2 AND NOT shared
         AND NOT EXISTS (SELECT 1 FROM bests WHERE run = number)",
    ];
    for step in STEPS {
        query(step)
            .bind(player)
            .bind(board)
            .execute(&mut *database)
            .await?;
    }
    Ok(())
}
