//! Finds a stored run by its id, and keeps it for those who have its link.

use flagrush_shared::protocol::api::StoredRun;
use sqlx::{Row, SqliteConnection, query, query_as};

use super::{
    Store,
    error::{Missing, Result},
    players,
    rejections::ensure_can_share,
};
use crate::{limits, player::PlayerKey};

impl Store {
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
            .ok_or(Missing::Run)?;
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

    /// Keeps a run even once its player has beaten it. Only that player's own call counts
    /// against their shared runs.
    pub async fn share_run(&self, id: &str, caller: Option<PlayerKey>) -> Result<()> {
        let mut database = self.write().await?;
        let run = query_as("SELECT player, shared FROM runs WHERE id = ?").bind(id);
        let (owner, shared): (i64, bool) = run
            .fetch_optional(&mut *database)
            .await?
            .ok_or(Missing::Run)?;
        if shared {
            return Ok(());
        }
        if let Some(caller) = caller
            && players::find_id(&mut database, caller).await? == Some(owner)
        {
            ensure_can_share(&mut database, Some(owner), id).await?;
            query("UPDATE runs SET shared = 1, linked = NULL WHERE id = ?")
                .bind(id)
                .execute(&mut *database)
                .await?;
        } else {
            link(&mut database, id, owner).await?;
        }
        self.commit(database).await
    }
}

/// Adds a run to those of `owner` that others have shared, of which only the latest are kept.
async fn link(database: &mut SqliteConnection, id: &str, owner: i64) -> Result<()> {
    let steps = query(
        "UPDATE runs SET linked = (SELECT coalesce(max(linked), 0) + 1 FROM runs WHERE player = ?2) WHERE id = ?1;
         UPDATE runs SET linked = NULL WHERE number IN (
             SELECT number FROM runs WHERE player = ?2 AND linked NOT NULL ORDER BY linked DESC LIMIT -1 OFFSET ?3
         );
         DELETE FROM runs WHERE player = ?2 AND board NOT NULL AND NOT shared AND linked IS NULL
             AND NOT EXISTS (SELECT 1 FROM bests WHERE run = number)",
    );
    steps
        .bind(id)
        .bind(owner)
        .bind(limits::LINKED_RUNS_PER_PLAYER)
        .execute(database)
        .await?;
    Ok(())
}
