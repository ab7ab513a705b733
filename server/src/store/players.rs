//! Players and their names.

use sqlx::{SqliteConnection, query, query_scalar};

use super::Store;
use crate::{
    error::Result,
    player::{Name, PlayerKey},
};

impl Store {
    pub async fn player_name(&self, player: PlayerKey) -> Result<Option<String>> {
        let name =
            query_scalar("SELECT name FROM players WHERE secret_hash = ?").bind(&player.0[..]);
        Ok(name.fetch_optional(&self.readers).await?)
    }

    /// Does nothing for a player who has stored nothing.
    pub async fn rename_player(&self, player: PlayerKey, name: &Name) -> Result<()> {
        rename(&mut *self.writer.acquire().await?, player, name).await
    }

    /// Deletes a player with their runs and levels.
    pub async fn delete_player(&self, player: PlayerKey) -> Result<()> {
        query("DELETE FROM players WHERE secret_hash = ?")
            .bind(&player.0[..])
            .execute(&self.writer)
            .await?;
        Ok(())
    }
}

/// The player's row, if they have one.
pub(super) async fn find(
    database: &mut SqliteConnection,
    player: PlayerKey,
) -> Result<Option<i64>> {
    let id = query_scalar("SELECT id FROM players WHERE secret_hash = ?").bind(&player.0[..]);
    Ok(id.fetch_optional(database).await?)
}

/// The player's row, made unless [`find`] has `found` one, and renamed if there is a `name`.
pub(super) async fn enrol(
    database: &mut SqliteConnection,
    player: PlayerKey,
    found: Option<i64>,
    name: Option<&Name>,
) -> Result<i64> {
    let Some(id) = found else {
        return create(database, player, name.unwrap_or(&Name::default())).await;
    };
    if let Some(name) = name {
        rename(database, player, name).await?;
    }
    Ok(id)
}

async fn create(database: &mut SqliteConnection, player: PlayerKey, name: &Name) -> Result<i64> {
    let insert = query("INSERT INTO players (secret_hash, name, folded_name) VALUES (?, ?, ?)")
        .bind(&player.0[..])
        .bind(name.as_str())
        .bind(name.folded());
    Ok(insert.execute(database).await?.last_insert_rowid())
}

async fn rename(database: &mut SqliteConnection, player: PlayerKey, name: &Name) -> Result<()> {
    query("UPDATE players SET name = ?2, folded_name = ?3 WHERE secret_hash = ?1 AND name <> ?2")
        .bind(&player.0[..])
        .bind(name.as_str())
        .bind(name.folded())
        .execute(database)
        .await?;
    Ok(())
}
