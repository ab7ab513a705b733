//! Finds a stored run by its id.

use flagrush_shared::protocol::api::StoredRun;
use sqlx::{Row, query, query_scalar};

use super::{Store, objections::sharing_objection};
use crate::error::{Error, Result};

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
