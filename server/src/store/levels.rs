//! Levels that players have published.

use flagrush_shared::protocol::api::{LevelList, LevelText, PublishedLevel};
use sqlx::{Row, SqliteConnection, query, query_as, query_scalar};

use super::{Paging, Store, players};
use crate::{
    error::{Error, Result},
    limits,
    player::{Name, PlayerKey},
};

/// A level whose route the server has replayed.
pub struct Publication {
    pub id: String,
    pub player: PlayerKey,
    /// None leaves a known player's name as it is.
    pub author: Option<Name>,
    pub version: String,
    pub name: String,
    pub columns: u32,
    pub time_ms: u32,
    /// Of the route.
    pub fingerprint: Option<String>,
    pub route: String,
    pub text: String,
}

impl Store {
    /// Publishing the same level again changes nothing but its route, and that only for a faster.
    pub async fn publish_level(&self, level: &Publication) -> Result<PublishedLevel> {
        let mut database = self.write().await?;
        let found = players::find(&mut database, level.player).await?;
        let player =
            players::enrol(&mut database, level.player, found, level.author.as_ref()).await?;
        ensure_allowed(&mut database, level, player).await?;
        query(
            "INSERT INTO levels (id, player, version, name, columns, time_ms, fingerprint, route, text)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
             ON CONFLICT (id) DO UPDATE
             SET time_ms = excluded.time_ms, fingerprint = excluded.fingerprint, route = excluded.route
             WHERE excluded.time_ms < time_ms AND excluded.player = player",
        )
        .bind(&level.id)
        .bind(player)
        .bind(&level.version)
        .bind(&level.name)
        .bind(level.columns)
        .bind(level.time_ms)
        .bind(&level.fingerprint)
        .bind(&level.route)
        .bind(&level.text)
        .execute(&mut *database)
        .await?;
        let published = about(&mut database, &level.id, Some(level.player)).await?;
        database.commit().await?;
        Ok(published)
    }

    pub async fn published_level(&self, id: &str) -> Result<Option<LevelText>> {
        let row = query_as("SELECT id, text, route FROM levels WHERE id = ?").bind(id);
        Ok(row
            .fetch_optional(&self.readers)
            .await?
            .map(|(id, text, keys)| LevelText { id, text, keys }))
    }

    pub async fn published_version(&self, id: &str) -> Result<Option<String>> {
        let version = query_scalar("SELECT version FROM levels WHERE id = ?").bind(id);
        Ok(version.fetch_optional(&self.readers).await?)
    }

    pub async fn about_level(&self, id: &str, caller: Option<PlayerKey>) -> Result<PublishedLevel> {
        about(&mut *self.readers.acquire().await?, id, caller).await
    }

    pub async fn published_levels(
        &self,
        paging: Paging,
        caller: Option<PlayerKey>,
    ) -> Result<LevelList> {
        let mut database = self.readers.begin().await?;
        let levels = list(&mut database, None, paging, caller).await?;
        let total = query_scalar("SELECT count(*) FROM levels")
            .fetch_one(&mut *database)
            .await?;
        Ok(LevelList { levels, total })
    }

    /// Deletes a level and its board, if `caller` published it.
    pub async fn delete_level(&self, id: &str, caller: PlayerKey) -> Result<()> {
        let mut database = self.write().await?;
        let author = query_scalar("SELECT player FROM levels WHERE id = ?").bind(id);
        let author: i64 = author
            .fetch_optional(&mut *database)
            .await?
            .ok_or_else(no_such_level)?;
        if players::find(&mut database, caller).await? != Some(author) {
            return Err(Error::forbidden(
                "only its author or the host can remove a level",
            ));
        }
        query("DELETE FROM levels WHERE id = ?")
            .bind(id)
            .execute(&mut *database)
            .await?;
        Ok(database.commit().await?)
    }
}

pub(super) fn no_such_level() -> Error {
    Error::not_found("there is no such published level")
}

async fn ensure_allowed(
    database: &mut SqliteConnection,
    level: &Publication,
    player: i64,
) -> Result<()> {
    let (removed, own, all): (bool, u32, u32) = query_as(
        "SELECT EXISTS (SELECT 1 FROM removed WHERE hash IN (?1, ?2)),
                (SELECT count(*) FROM levels WHERE player = ?3 AND id <> ?1),
                (SELECT count(*) FROM levels WHERE id <> ?1)",
    )
    .bind(&level.id)
    .bind(&level.version)
    .bind(player)
    .fetch_one(database)
    .await?;
    let refusal = if removed {
        "the host has removed this level".to_owned()
    } else if own >= limits::LEVELS_PER_PLAYER {
        format!("you have published {own} levels, which is the limit: remove one first")
    } else if all >= limits::LEVELS {
        format!("this server holds {all} published levels, which is the limit")
    } else {
        return Ok(());
    };
    Err(Error::conflict(refusal))
}

async fn about(
    database: &mut SqliteConnection,
    id: &str,
    caller: Option<PlayerKey>,
) -> Result<PublishedLevel> {
    let one = Paging {
        offset: 0,
        limit: 1,
    };
    list(database, Some(id), one, caller)
        .await?
        .pop()
        .ok_or_else(no_such_level)
}

/// Newest first, from the level `first` on if one is named.
async fn list(
    database: &mut SqliteConnection,
    first: Option<&str>,
    paging: Paging,
    caller: Option<PlayerKey>,
) -> Result<Vec<PublishedLevel>> {
    let rows = query(
        "SELECT levels.id, levels.name, labels.name AS author, tag, columns, time_ms,
                player IS (SELECT id FROM players WHERE secret_hash = ?4) AS yours
         FROM (SELECT number FROM levels
               WHERE number <= iif(?1 IS NULL, (SELECT max(number) FROM levels), (SELECT number FROM levels WHERE id = ?1))
               ORDER BY number DESC LIMIT ?2 OFFSET ?3)
         CROSS JOIN levels USING (number) CROSS JOIN labels ON labels.id = player
         ORDER BY number DESC",
    )
    .bind(first)
    .bind(paging.limit)
    .bind(paging.offset)
    .bind(caller.as_ref().map(|caller| &caller.0[..]))
    .fetch_all(database)
    .await?;
    let levels = rows.iter().map(|row| {
        Ok(PublishedLevel {
            id: row.try_get("id")?,
            name: row.try_get("name")?,
            author: row.try_get("author")?,
            tag: row.try_get("tag")?,
            columns: row.try_get("columns")?,
            time_ms: row.try_get("time_ms")?,
            yours: row.try_get("yours")?,
            warnings: Vec::new(),
        })
    });
    levels.collect()
}
