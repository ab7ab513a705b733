//! What only the server's operator may do.

use sqlx::{query, query_as, query_scalar};

use super::{
    Store,
    error::{Missing, Result},
    saving::update_bests,
};
use crate::player::Name;

/// What went with a removed level.
pub struct RemovedLevels {
    /// The level itself, and every published one that plays the same.
    pub count: u64,
    /// Whether a built-in or added level plays the same, and so keeps the board.
    pub board_stays: bool,
}

#[derive(sqlx::FromRow)]
pub struct RunRow {
    pub id: String,
    pub course: String,
    pub ranked: bool,
    pub time_ms: u32,
    pub score: u32,
    pub live: bool,
    pub date: String,
    pub player: i64,
    pub name: String,
}

#[derive(sqlx::FromRow)]
pub struct PlayerRow {
    pub id: i64,
    pub runs: u32,
    pub levels: u32,
    pub date: String,
    pub name: String,
}

impl Store {
    /// Best first on one course, otherwise newest first.
    pub async fn list_runs(
        &self,
        course: Option<&str>,
        player: Option<i64>,
        limit: u32,
    ) -> Result<Vec<RunRow>> {
        let rows = query_as(
            "SELECT runs.id, course, board IS NOT NULL AS ranked, time_ms, score, live,
                    date(runs.created, 'unixepoch') AS date, player, name
             FROM runs JOIN players ON players.id = player
             WHERE (?1 IS NULL OR course = ?1) AND (?2 IS NULL OR player = ?2)
             ORDER BY ?1 IS NOT NULL AND board IS NULL, iif(?1 IS NULL, -number, merit), number LIMIT ?3",
        );
        Ok(rows
            .bind(course)
            .bind(player)
            .bind(limit)
            .fetch_all(&self.readers)
            .await?)
    }

    /// Newest first.
    pub async fn list_players(
        &self,
        name_part: Option<&Name>,
        limit: u32,
    ) -> Result<Vec<PlayerRow>> {
        let rows = query_as(
            "SELECT id, (SELECT count(*) FROM runs WHERE player = players.id) AS runs,
                    (SELECT count(*) FROM levels WHERE player = players.id) AS levels,
                    date(created, 'unixepoch') AS date, name
             FROM players WHERE ?1 IS NULL OR instr(folded_name, ?1) ORDER BY id DESC LIMIT ?2",
        );
        Ok(rows
            .bind(name_part.map(Name::folded))
            .bind(limit)
            .fetch_all(&self.readers)
            .await?)
    }

    /// Removes a run for good. The player's next best kept run takes its place.
    pub async fn remove_run(&self, id: &str) -> Result<()> {
        let mut database = self.write().await?;
        let run =
            query_as("DELETE FROM runs WHERE id = ? RETURNING player, board, fingerprint").bind(id);
        let (player, board, fingerprint): (i64, Option<i64>, Option<String>) = run
            .fetch_optional(&mut *database)
            .await?
            .ok_or(Missing::Run)?;
        query("INSERT OR IGNORE INTO removed VALUES (?), (?)")
            .bind(id)
            .bind(fingerprint)
            .execute(&mut *database)
            .await?;
        if let Some(board) = board {
            update_bests(&mut database, player, board).await?;
        }
        self.commit(database).await
    }

    /// Removes a player, and their runs and levels for good.
    pub async fn remove_player(&self, id: i64) -> Result<()> {
        let mut database = self.write().await?;
        query(
            "INSERT OR IGNORE INTO removed
             SELECT id FROM runs WHERE player = ?1 UNION SELECT fingerprint FROM runs WHERE player = ?1
             UNION SELECT id FROM levels WHERE player = ?1",
        )
        .bind(id)
        .execute(&mut *database)
        .await?;
        let deleted = query("DELETE FROM players WHERE id = ?")
            .bind(id)
            .execute(&mut *database)
            .await?;
        if deleted.rows_affected() == 0 {
            return Err(Missing::Player.into());
        }
        self.commit(database).await
    }

    /// Removes a level for good, under whatever name it has been or will be published.
    pub async fn remove_level(&self, id: &str) -> Result<RemovedLevels> {
        let mut database = self.write().await?;
        let version = query_scalar("SELECT version FROM levels WHERE id = ?").bind(id);
        let version: String = version
            .fetch_optional(&mut *database)
            .await?
            .ok_or(Missing::Level)?;
        query("INSERT OR IGNORE INTO removed VALUES (?)")
            .bind(&version)
            .execute(&mut *database)
            .await?;
        let deleted = query("DELETE FROM levels WHERE version = ?")
            .bind(&version)
            .execute(&mut *database)
            .await?;
        let board_stays = query_scalar("SELECT EXISTS (SELECT 1 FROM courses WHERE version = ?)")
            .bind(&version)
            .fetch_one(&mut *database)
            .await?;
        self.commit(database).await?;
        Ok(RemovedLevels {
            count: deleted.rows_affected(),
            board_stays,
        })
    }

    /// Writes a consistent copy to a new file, without holding up a running server.
    pub async fn back_up(&self, path: &str) -> sqlx::Result<()> {
        query("VACUUM INTO ?")
            .bind(path)
            .execute(&self.writer)
            .await
            .map(drop)
    }
}
